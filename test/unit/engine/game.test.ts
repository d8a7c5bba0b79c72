import fc from 'fast-check';
import { fold } from '../../../src/engine/evolve';
import { toMove } from '../../../src/engine/game';
import { legalMoves, sightOf, viewGame, viewPosition } from '../../../src/engine/view';
import { RULESET_IDS } from '../../../src/rulesets/rules';
import { PLAYERS, Story } from './story';

const other = (player: string) => PLAYERS[1 - PLAYERS.indexOf(player)];

describe.each(RULESET_IDS)('a random whole game of %s', (ruleset) => {
  it('asks one player at a time, counts plies, and equals the fold of its log as JSON', () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const story = Story.started({ ruleset }, seed);
        while (story.game.status === 'active') {
          const waiting = other(story.mover);
          if (toMove(story.game).length === 1) {
            expect(legalMoves(story.game, sightOf(story.game, waiting))).toEqual([]);
          }
          expect(story.moveAtRandom()).toBeInstanceOf(Array);
        }
        const plies = story.log.flatMap(({ event }) => ('ply' in event ? [event.ply] : []));
        expect(plies).toEqual(plies.map((_, index) => index + 1));
        expect(story.game).toMatchObject({ status: 'finished', ply: plies.length });
        const stored = JSON.parse(JSON.stringify({ log: story.log, game: story.game }));
        expect(fold('game', stored.log)).toEqual(story.game);
        expect(stored.game).toEqual(story.game);
      }),
      { seed: 2, numRuns: 10 },
    );
  });
});

describe('aborting', () => {
  const placed = (settings = {}) => {
    const story = Story.started(settings);
    story.moveAtRandom();
    story.moveAtRandom();
    return story;
  };

  it('is allowed until the first shot', () => {
    expect(placed().ask('boris', 'abort')).toEqual(['game-aborted']);
    const story = placed();
    story.moveAtRandom();
    expect(story.ask('boris', 'abort')).toBe('wrong-status');
  });

  it('ends at the coin or the opening throw in a rated game', () => {
    expect(Story.started({ rated: true }).ask('anna', 'abort')).toEqual(['game-aborted']);
    expect(placed({ rated: true }).ask('anna', 'abort')).toBe('wrong-status');
    const ladya = Story.started({ rated: true, ruleset: 'ladya' });
    expect(ladya.ask('anna', 'abort')).toBe('wrong-status');
  });

  it('keeps the secrets that a resignation shows', () => {
    const seenAfter = (command: string) => {
      const story = placed();
      story.ask('anna', command);
      const sight = sightOf(story.game, null);
      return { ...viewPosition(story.game, sight), ...viewGame(story.game, sight).fairness };
    };
    const hidden = { ships: null };
    const shown = { ships: expect.any(Array) };
    expect(seenAfter('abort')).toMatchObject({
      phase: 'over',
      boards: [hidden, hidden],
      seed: null,
    });
    expect(seenAfter('resign')).toMatchObject({
      phase: 'over',
      boards: [shown, shown],
      seed: expect.stringMatching(/^[0-9a-f]{64}$/),
    });
  });
});

describe('a draw', () => {
  /** One sailor each, too far apart to meet in the next moves. */
  const duel = () => {
    const story = Story.started({ ruleset: 'ladya' });
    const board = ['...........X', '.............', '...........O'].join('');
    story.game = { ...story.game, position: { ...story.game.position, board } };
    return story;
  };

  it('is refused in Battleship, and in Ladya while anyone has two sailors', () => {
    expect(Story.started().ask('anna', 'offer-draw')).toBe('draw-not-allowed');
    expect(Story.started({ ruleset: 'ladya' }).ask('anna', 'offer-draw')).toBe('draw-not-allowed');
  });

  it('is agreed when both have asked', () => {
    const story = duel();
    expect(story.ask('anna', 'offer-draw')).toEqual(['draw-offered']);
    expect(story.ask('boris', 'offer-draw')).toEqual(['game-finished']);
    expect(story.game.result).toEqual({ winner: null, reason: 'agreement' });
  });

  it('is offered once a ply, and withdrawn or declined', () => {
    const story = duel();
    story.ask('anna', 'offer-draw');
    expect(story.ask('anna', 'drop-draw')).toEqual(['draw-withdrawn']);
    expect(story.ask('anna', 'offer-draw')).toBe('draw-not-allowed');
    story.moveAtRandom();
    story.ask('anna', 'offer-draw');
    expect(story.ask('boris', 'drop-draw')).toEqual(['draw-declined']);
    expect(story.ask('boris', 'drop-draw')).toEqual([]);
  });

  it.each([
    ['accept-draw', 'game-finished'],
    ['decline-draw', 'draw-declined'],
  ])("takes %s only for the opponent's standing offer, at the ply named", (answer, event) => {
    const story = duel();
    story.ask('boris', 'offer-draw');
    expect(story.ask('boris', answer)).toBe('draw-not-allowed');
    story.ask('boris', 'drop-draw');
    expect(story.ask('anna', answer)).toBe('draw-not-allowed');
    const { ply } = story.game;
    story.moveAtRandom();
    story.ask('boris', 'offer-draw');
    expect(story.ask('anna', answer, { ply })).toBe('stale-ply');
    expect(story.ask('anna', answer, { ply: ply + 1 })).toEqual([event]);
  });

  it("outlives its maker's move and lapses with the other's", () => {
    const story = duel();
    const maker = story.mover;
    story.ask(maker, 'offer-draw');
    while (story.mover === maker) story.moveAtRandom();
    expect(story.game.drawOffer).toBe(PLAYERS.indexOf(maker));
    story.moveAtRandom();
    expect(story.game.drawOffer).toBeNull();
  });
});
