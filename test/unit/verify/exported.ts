import { isOver } from '../../../src/engine/game';
import { sightOf, viewEvent, viewGame, viewPosition } from '../../../src/engine/view';
import { Story } from '../engine/story';

/** A story as a line of an export, free to be tampered with. */
export function exported({ game, log }: Story) {
  const sight = sightOf(game, null);
  const header = { ...viewGame(game, sight), state: viewPosition(game, sight) };
  const events = log.map((event) => viewEvent(game, event, sight));
  return JSON.parse(JSON.stringify({ game: header, events }));
}

export function play(story: Story, until: (story: Story) => boolean = () => false) {
  while (!isOver(story.game) && !until(story)) {
    story.now += 1000;
    story.moveAtRandom();
  }
  return story;
}

export function begun(ruleset: string, seed = 1, settings = {}) {
  const story = new Story({ ruleset, ...settings }, seed);
  story.ask('boris', 'join', { entropy: 'tide-7', invite: story.game.invite });
  return story;
}

export const finished = (ruleset: string, seed = 1) => exported(play(begun(ruleset, seed)));

export function resigned(ruleset: string, ply = 6) {
  const story = play(begun(ruleset), ({ game }) => game.ply === ply);
  story.ask('anna', 'resign');
  return exported(story);
}

export const first = (line, type: string, fits = (_event) => true) =>
  line.events.find((event) => event.type === type && fits(event));
