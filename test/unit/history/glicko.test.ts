import { afterPeriod, UNRATED } from '../../../src/store/projections/glicko';

const rated = (rating: number, deviation: number) => ({ rating, deviation, volatility: 0.06 });

describe('Glicko-2', () => {
  it("gives the figures of Glickman's example", () => {
    const after = afterPeriod(rated(1500, 200), [
      { opponent: rated(1400, 30), score: 1 },
      { opponent: rated(1550, 100), score: 0 },
      { opponent: rated(1700, 300), score: 0 },
    ]);
    // The published figures are good to one unit in their last place.
    expect(Math.abs(after.rating - 1464.06)).toBeLessThan(0.01);
    expect(Math.abs(after.deviation - 151.52)).toBeLessThan(0.01);
    expect(Math.abs(after.volatility - 0.05999)).toBeLessThan(0.00001);
  });

  it('leaves equals equal after a draw, and surer of it', () => {
    const after = afterPeriod(UNRATED, [{ opponent: UNRATED, score: 0.5 }]);
    expect(after.rating).toBe(1500);
    expect(after.deviation).toBeCloseTo(290.32, 2);
  });
});
