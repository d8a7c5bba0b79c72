import { fold, legalMoves, loadGame, playMove, toMove } from '../../../src/engine';
import { begun, exported, first, play } from '../verify/exported';
import { PLAYERS } from './story';

function lineOf(story) {
  const line = exported(story);
  line.game.players = PLAYERS.map((id) => ({ id }));
  return line;
}

describe.each([
  ['battleship', {}],
  ['ladya', { houseRules: { wakeStep: false } }],
])('a game of %s', (ruleset, settings) => {
  const story = play(begun(ruleset, 1, settings));
  const line = lineOf(story);

  it('is loaded with all its secrets, at its end or after any event', () => {
    expect(loadGame(line)).toEqual(story.game);
    expect(loadGame(`\uFEFF${JSON.stringify(line)}\r\n`)).toEqual(story.game);
    for (const at of [2, 3, 30, 31]) {
      expect(loadGame(line, at)).toEqual(fold('game', story.log.slice(0, at)));
    }
  });

  it('can be played on from the middle, with its clocks as they stood', () => {
    const game = loadGame(line, line.events.find(({ ply }) => ply === 10).seq - 1);
    const [seat] = toMove(game);
    const [move] = legalMoves(game, { viewer: seat, revealed: false });
    expect(playMove(game, seat, move, story.random)).toMatchObject({
      ply: 10,
      updatedAt: game.updatedAt,
    });
  });
});

describe('what cannot be loaded', () => {
  const whole = () => lineOf(play(begun('battleship')));

  it.each([
    ['', /not JSON/],
    ['id,ruleset', /not JSON.*NDJSON/],
    ['{"gameId":"a","ply":1}', /not a line of GET \/v1\/games\/export/],
    [undefined, /not a line/],
  ])('is told apart from a game: %j', (text, message) => {
    expect(() => loadGame(text)).toThrow(message);
  });

  it('is a running game, which keeps its secrets', () => {
    expect(() => loadGame(lineOf(begun('ladya')))).toThrow(
      /It is active, and only a finished game/,
    );
  });

  it.each([0, 1.5, 9999, '3'])('is a place outside the log: %j', (at) => {
    expect(() => loadGame(whole(), at)).toThrow(/"at" is .* from 1 to \d+\./);
  });

  it('is a changed, shortened or newer line', () => {
    const [changed, shortened, newer] = [whole(), whole(), whole()];
    const shot = first(changed, 'shot-fired', ({ outcome }) => outcome === 'miss');
    shot.outcome = 'hit';
    expect(() => loadGame(changed)).toThrow(`at event ${shot.seq}. "outcome" is "hit"`);
    shortened.events.pop();
    expect(() => loadGame(shortened)).toThrow('cut short');
    newer.game.rulesVersion = 99;
    expect(() => loadGame(newer)).toThrow('version 99');
  });
});
