import { fold } from '../../../src/engine/evolve';
import { sightOf, viewEvent, viewGame, viewPosition } from '../../../src/engine/view';
import { boardPicture } from '../../../src/modules/boards/board-picture';
import { boardText } from '../../../src/modules/boards/board-text';
import { transcript } from '../../../src/modules/boards/transcript';
import type { GameReply } from '../../../src/modules/games/game-reply';
import type { Language } from '../../../src/rulesets/kit/drawing/words';
import { FLEET } from '../../support/table';
import { PLAYERS, Story } from '../engine/story';

export interface Reading {
  lang?: Language;
  by?: string;
  at?: number;
  names?: (string | null)[];
}

function read(story: Story, { lang = 'en', by, at, names = PLAYERS }: Reading) {
  const sight = sightOf(story.game, by ?? null);
  const events = story.log.slice(0, at);
  const game = fold(story.game.id, events);
  const reply = {
    ...viewGame(game, sight),
    players: game.players.map((id, seat) => ({
      seat,
      id,
      name: names[seat],
      bot: false,
      rating: null,
    })),
    challenged: game.challenged,
    state: viewPosition(game, sight),
  } as GameReply;
  return [reply, events.map((event) => viewEvent(game, event, sight)), lang] as const;
}

export const told = (story: Story, reading: Reading = {}) => transcript(...read(story, reading));
export const texted = (story: Story, reading: Reading, layout: 'wide' | 'narrow') =>
  boardText(...read(story, reading), layout);
export const drawn = (story: Story, reading: Reading = {}) => boardPicture(...read(story, reading));

/** Battleship with both fleets placed, anna's being `FLEET`, and anna to shoot. */
export function shooting(borisFleet = FLEET) {
  for (let seed = 1; ; seed++) {
    const story = Story.started({}, seed);
    story.place('anna', FLEET);
    story.place('boris', borisFleet);
    if (story.mover === 'anna') return story;
  }
}

export function fire(story: Story, cells: string) {
  for (const cell of cells.split(' ')) story.shoot(cell);
  return story;
}

export function playedOut(ruleset: string, seed = 1, plies = Infinity) {
  const story = Story.started({ ruleset }, seed);
  while (story.game.status === 'active' && story.game.ply < plies) story.moveAtRandom();
  return story;
}
