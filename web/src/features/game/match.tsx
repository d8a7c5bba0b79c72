import type { JSX } from 'preact';
import { api, ApiError, unwrap } from '../../api/client';
import type { Game, GameEvent, Move } from '../../api/game';
import type { Ruleset } from '../../rulesets/kit/ruleset';
import { ProblemNote } from '../../ui/problem-note';
import { useTerms } from '../../ui/terms';
import { useAction } from '../../ui/use-action';
import { DrawOffer, Leaving, Rematch } from './actions';
import { Brief } from './brief';
import { Announcer, MoveList, ReplayControls } from './log';
import { Messages } from './messages';
import { Players } from './players';
import { Status } from './status';
import { Transcripts } from './transcripts';
import type { LiveGame } from './use-game';
import { useLines, useReplay } from './use-replay';
import { useWords } from './words';

interface Props extends Pick<LiveGame, 'learn' | 'reload'> {
  readonly game: Game;
  readonly events: readonly GameEvent[];
  readonly ruleset: Ruleset;
}

/** A game that is no longer waiting: the board, and all that goes around it. */
export function Match({ game, events, ruleset, learn, reload }: Props): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const refusals = ruleset.useRefusals(game);
  const names = game.players.map(({ name }) => name ?? terms.deletedPlayer);
  const lines = useLines(events, names, ruleset);
  const replay = useReplay(game, lines);
  const shown = replay.past ?? game;
  const { run, error } = useAction();
  const seated = game.you !== null && game.startedAt !== null;

  const play = (move: Move): void =>
    run(async () => {
      const request = { params: { path: { id: game.id } }, body: { ...move, ply: game.ply } };
      try {
        const reply = await unwrap(api.POST('/v1/games/{id}/moves', request));
        learn(reply.game, reply.events);
      } catch (refusal) {
        reload();
        throw refusal;
      }
    });

  return (
    <div class="match">
      <div class="stack">
        <Players game={shown} names={names} ruleset={ruleset} ticking={!replay.past} />
        <Status {...{ game, events, names, replay }} latest={lines.at(-1)}>
          {seated && game.status === 'finished' && <Rematch game={game} />}
          {seated && game.status === 'active' && <DrawOffer {...{ game, learn }} />}
        </Status>
        <ProblemNote error={error ?? replay.error} rules={refusals} />
        <ruleset.Table
          game={shown}
          events={events.slice(0, shown.version)}
          names={names}
          playing={seated && game.status === 'active' && !replay.past}
          play={play}
          faults={(error instanceof ApiError && error.problem.cells) || []}
        />
        <Announcer lines={lines} />
      </div>
      <aside class="stack">
        {game.startedAt !== null && (
          <section class="card stack" aria-label={words.moves}>
            <ReplayControls replay={replay} />
            <MoveList lines={lines} replay={replay} />
            <Transcripts game={shown} />
          </section>
        )}
        {seated && !game.players.some(({ bot }) => bot) && <Messages game={game} names={names} />}
        <Brief game={game} ruleset={ruleset} />
        {seated && game.status === 'active' && <Leaving {...{ game, learn }} />}
      </aside>
    </div>
  );
}
