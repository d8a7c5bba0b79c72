import {
  create,
  decide,
  fold,
  legalMoves,
  playMove,
  seededRandom,
  startGame,
  toMove,
  viewGame,
} from '../../../src/engine';
import { ladyaRules } from '../../../src/rulesets/ladya/rules/rules';
import { rulesetOf } from '../../../src/rulesets/rules';
import { verifyGame } from '../../../src/tools/verify/verify-game';
import { begun, exported, finished, play } from '../verify/exported';
import { boat, decide as decideSail, sail, toPlay } from './ladya/boat';
import { Story } from './story';

const NO_STEP = { wakeStep: false };
const SPECTATOR = { viewer: null, revealed: false };

describe('Ladya without the wake step', () => {
  const rules = ladyaRules(NO_STEP);
  const START = boat('xxxxxxxxxxxx ............. oooooooooooo');
  const BLOCKED = boat('.xxxxxxxxxxx .X........... oooooooooooo');
  const FREE = boat('.xxxxxxxxxxx ..X.......... oooooooooooo');
  const A_AHEAD = boat('Xxxxxxxxxxxx ............. oooooooooooo');

  test.each([
    [START, 'A III', ['a1-m3']],
    [START, 'A A', ['a1-m1']],
    [FREE, 'III A', ['m3-m7', 'a2-m2']],
    [BLOCKED, 'A III', ['m2-m6', 'a2-a1 m2-m5']],
    [A_AHEAD, 'A A', ['a1-m2', 'a1-m1 a2-a1']],
  ])('on %s, %s allows %j', (board, dice, sails) => {
    expect(rules.legalMoves(toPlay(board, dice), 0)).toEqual(sails.map(sail));
  });

  test.each([
    [START, 'a1-m4', 'wrong-distance', /only wakes.*other die: with A III, from a1 to m3/],
    [START, 'a1-m1', 'wrong-distance', /only wakes.*from a1 to m3/],
    [FREE, 'm3-m6', 'both-dice', /leaps 4: from m3 to m7/],
    [FREE, 'a2-a1 m3-m6', 'wake-not-blocked', /only wakes.*here a2 to m2/],
    [BLOCKED, 'a2-m2', 'lands-on-own-sailor', /own sailor on m2/],
    [BLOCKED, 'm2-m3 a2-m2', 'blocked-wake-moves-one', /sleeper moves 1/],
  ])('on %s, %s with A III is refused as %s', (board, steps, rule, detail) => {
    expect(decideSail(toPlay(board, 'A III'), sail(steps), undefined, rules)).toMatchObject({
      breach: { rule },
      detail: expect.stringMatching(detail),
    });
  });
});

describe('startGame', () => {
  it('names the rulesets when it is given another', () => {
    expect(() => startGame('chess', seededRandom(1))).toThrow('one of battleship, ladya');
  });

  const firstLanding = (houseRules?) => {
    const game = startGame('ladya', seededRandom(1), houseRules);
    const [move] = legalMoves(game, { viewer: toMove(game)[0], revealed: false });
    expect(playMove(game, toMove(game)[0], move, seededRandom(1))).toMatchObject({ ply: 1 });
    return Number(move.steps[0].to.slice(1));
  };

  it('takes house rules', () => {
    expect(firstLanding(NO_STEP)).toBe(firstLanding() - 1);
    expect(firstLanding({ wakeStep: undefined })).toBe(firstLanding());
  });

  it('throws on one that the ruleset lacks', () => {
    expect(() => startGame('battleship', seededRandom(1), NO_STEP)).toThrow(
      '"houseRules.wakeStep" is not a house rule of Battleship, which has none.',
    );
    expect(() => firstLanding({ wakeStep: 'no' })).toThrow('must be true or false');
  });
});

describe("a game's version", () => {
  const { versions } = rulesetOf('ladya');
  afterEach(() => versions.splice(1));

  it('is 1, with the defaults, in a game that names neither', () => {
    const { rulesVersion, ...game } = Story.started({ ruleset: 'ladya' }).game;
    expect(game.settings).not.toHaveProperty('houseRules');
    expect(viewGame(game, SPECTATOR)).toMatchObject({
      rulesVersion,
      houseRules: { wakeStep: true },
    });
  });

  it('stays when a later one appears, which new games get', () => {
    const old = play(begun('ladya'), ({ game }) => game.ply === 4);
    versions.push({ rulesFor: (rules) => ({ ...ladyaRules(rules), checkDraw: () => null }) });
    const fresh = begun('ladya');
    expect([old, fresh].map(({ game }) => viewGame(game, SPECTATOR))).toMatchObject([
      { rulesVersion: 1, drawable: false },
      { rulesVersion: 2, drawable: true },
    ]);

    fresh.ask('anna', 'offer-draw');
    fresh.ask('boris', 'offer-draw');
    const line = exported(fresh);
    expect(verifyGame(line).kind).toBe('passed');
    line.game.rulesVersion = 1;
    expect(verifyGame(line).kind).toBe('faulty');
  });

  it('is never played by other rules', () => {
    const { game } = Story.started({ ruleset: 'ladya' });
    const unknown = /does not know version 2 of the rules of Ladya/;
    expect(() =>
      decide({ ...game, rulesVersion: 2 }, { type: 'offer-draw', by: 'anna' }, null),
    ).toThrow(unknown);
    const event = {
      ...create({ settings: game.settings, creator: 'anna' }, seededRandom(1)),
      rulesVersion: 2,
    };
    expect(() => fold('game', [{ seq: 1, at: 0, event }])).toThrow(unknown);
  });
});

describe('verify', () => {
  const line = exported(play(begun('ladya', 1, { houseRules: NO_STEP })));
  const verdict = (fields, { game, events } = line) =>
    verifyGame({ game: { ...game, ...fields }, events });

  it('replays a game by its house rules', () => {
    expect(verdict({}).kind).toBe('passed');
    expect(verdict({ houseRules: { wakeStep: true } }).kind).toBe('faulty');
  });

  it('reads an export with neither field as version 1 with the defaults', () => {
    const bare = { rulesVersion: undefined, houseRules: undefined };
    expect(verdict(bare, finished('ladya')).kind).toBe('passed');
  });

  it.each([
    [{ rulesVersion: 2, houseRules: [] }, /version 2 of the rules of Ladya/],
    [{ rulesVersion: 0 }, /version 0/],
    [{ rulesVersion: '1.1' }, /rules version "1.1"/],
    [{ houseRules: { wakeStep: false, reef: true } }, /"reef" is not a house rule/],
    [{ houseRules: { constructor: 1 } }, /"constructor" is not a house rule/],
    [{ houseRules: { wakeStep: 'twice' } }, /"wakeStep" must be true or false/],
  ])('leaves %j unchecked, whatever else is wrong', (fields, detail) => {
    expect(verdict({ ...fields, status: 'active', rated: 'no', fairness: null })).toEqual({
      kind: 'unchecked',
      seq: 1,
      detail: expect.stringMatching(detail),
    });
  });
});
