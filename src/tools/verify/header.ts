import type { TimeControl } from '../../engine/clock';
import { type GameSettings, VISIBILITIES } from '../../engine/events';
import type { Game } from '../../engine/game';
import { sightOf, viewGame, viewPosition } from '../../engine/view';
import { ENTROPY, SEED_BYTES, seedCommitment } from '../../rulesets/kit/rules/chance';
import { bySeat, type Pair } from '../../rulesets/kit/rules/seat';
import { RULESET_IDS } from '../../rulesets/rules';
import { compare } from './compare';
import * as read from './published';
import { Discrepancy, type Published, quote } from './published';

/** All that a replay takes from the `game` of an exported line. */
export interface Header {
  readonly id: string;
  readonly settings: GameSettings;
  readonly seed: string;
  readonly entropy: Pair<string>;
}

const SUMMARY = [
  'result',
  'version',
  'ply',
  'toMove',
  'drawOffer',
  'createdAt',
  'startedAt',
  'finishedAt',
] as const;

export function readHeader(game: Published): Header {
  const settings: GameSettings = {
    ruleset: read.known(game.ruleset, 'ruleset', RULESET_IDS),
    visibility: read.known(game.visibility, 'visibility', VISIBILITIES),
    rated: read.boolean(game.rated, 'rated'),
    timeControl: readTimeControl(read.object(game.timeControl, 'timeControl')),
  };
  const fairness = read.object(game.fairness, 'fairness');
  const seed = read.hex(fairness.seed, 'seed', SEED_BYTES);
  if (seedCommitment(seed) !== fairness.commitment) {
    throw new Discrepancy(
      `The seed does not hash to the commitment, ${quote(fairness.commitment)}.`,
    );
  }
  const sent = read.list(fairness.entropy, 'entropy');
  const entropy = bySeat((seat) =>
    read.matching(sent[seat], 'entropy', ENTROPY, 'up to 64 of A-Z a-z 0-9 _ -'),
  );
  return { id: read.text(game.id, 'id'), settings, seed, entropy };
}

function readTimeControl(control: Published): TimeControl {
  const kind = read.known(control.kind, 'time control', ['per-move', 'fischer', 'none']);
  const vacation = read.boolean(control.vacation, 'vacation');
  const time = (name: string): number => read.duration(control[name], name);
  switch (kind) {
    case 'per-move':
      return { kind, vacation, limit: time('limit') };
    case 'fischer':
      return {
        kind,
        vacation,
        initial: time('initial'),
        increment: time('increment'),
        max: time('max'),
      };
    case 'none':
      return { kind, vacation };
  }
}

/** Holds what the header says of the game's end against what its log came to. */
export function checkHeader(published: Published, game: Game): void {
  const sight = sightOf(game, null);
  const view = viewGame(game, sight);
  const summary = Object.fromEntries(SUMMARY.map((name) => [name, view[name]]));
  const state = published.state === undefined ? {} : { state: viewPosition(game, sight) };
  compare(published, { ...summary, ...state }, 'game.');
}
