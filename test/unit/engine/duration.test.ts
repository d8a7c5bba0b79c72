import fc from 'fast-check';
import {
  DAY,
  formatDuration,
  formatInstant,
  HOUR,
  MINUTE,
  parseDuration,
} from '../../../src/platform/primitives/duration';

describe('durations', () => {
  it.each([
    ['P3D', 3 * DAY],
    ['PT12H', 12 * HOUR],
    ['P1W', 7 * DAY],
    ['PT90M', 90 * MINUTE],
    ['P1DT1H1M1.5S', DAY + HOUR + MINUTE + 1500],
    ['PT0,5H', 30 * MINUTE],
    [' p3d ', 3 * DAY],
    ['PT0S', 0],
  ])('reads %j', (text, milliseconds) => {
    expect(parseDuration(text)).toBe(milliseconds);
  });

  it.each(['', '3', '3d', 'P', 'PT', 'P1DT', 'P1M', 'P1Y', 'P12H', '-P1D', 'PT1S1M', 'P1e3D'])(
    'refuses %j',
    (text) => expect(parseDuration(text)).toBeNull(),
  );

  it.each([
    [7 * DAY, 'P7D'],
    [36 * HOUR, 'P1DT12H'],
    [59_999, 'PT59.999S'],
    [0, 'PT0S'],
  ])('writes %d ms as %s', (milliseconds, text) => {
    expect(formatDuration(milliseconds)).toBe(text);
  });

  it('reads back whatever it writes', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 400 * DAY }), (milliseconds) => {
        expect(parseDuration(formatDuration(milliseconds))).toBe(milliseconds);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test('instants are written as Date writes them', () => {
  fc.assert(
    fc.property(fc.date({ noInvalidDate: true }), (date) => {
      expect(formatInstant(date.getTime())).toBe(date.toISOString());
    }),
    { seed: 1, numRuns: 1000 },
  );
});
