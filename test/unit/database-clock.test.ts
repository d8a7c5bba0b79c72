import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/primitives/duration';
import { DatabaseClock } from '../../src/platform/runtime/database-clock';

const START = Date.parse('2027-01-01T10:00:00Z');

/** A node's clock, set by a database whose own is `error` fast. */
async function startClock(error = 0) {
  let elapsed = 0;
  const clock = new DatabaseClock(() => elapsed);
  /** Time passes, the clock takes a reading, and this gives how fast it then is. */
  const errorAfter = async (wait: number, error: number, { latest = 0, delay = 0 } = {}) => {
    elapsed += wait;
    await clock.synchronise(async () => {
      const time = START + elapsed + error;
      elapsed += delay;
      return { time, latest };
    });
    return clock.now() - START - elapsed;
  };
  expect(await errorAfter(0, error)).toBe(error);
  return errorAfter;
}

afterEach(() => jest.restoreAllMocks());

test("this machine's own clock counts for nothing", async () => {
  jest.spyOn(Date, 'now').mockReturnValue(START - 5 * MINUTE);
  const errorAfter = await startClock();
  jest.spyOn(Date, 'now').mockReturnValue(START + 365 * DAY);
  expect(await errorAfter(SECOND, 0)).toBe(0);
});

test('a slow answer moves nothing, and a small correction is followed', async () => {
  const errorAfter = await startClock();
  expect(await errorAfter(SECOND, 0, { delay: 9 * SECOND })).toBe(0);
  expect(await errorAfter(SECOND, 300)).toBe(300);
  expect(await errorAfter(SECOND, -300)).toBe(-300);
});

test('a leap forward is followed only once it has lasted a minute', async () => {
  const errorAfter = await startClock();
  expect(await errorAfter(SECOND, HOUR)).toBe(0);
  expect(await errorAfter(MINUTE - 1, HOUR)).toBe(0);
  expect(await errorAfter(SECOND, 0)).toBe(0);
  expect(await errorAfter(SECOND, HOUR)).toBe(0);
  expect(await errorAfter(MINUTE, HOUR)).toBe(HOUR);
});

test('a leap that another node has taken is followed at once', async () => {
  const errorAfter = await startClock();
  expect(await errorAfter(SECOND, HOUR, { latest: START + HOUR })).toBe(HOUR);
});

test('a step back is followed at once, and so is its correction', async () => {
  const errorAfter = await startClock(5 * MINUTE);
  expect(await errorAfter(SECOND, -DAY)).toBe(-DAY);
  expect(await errorAfter(SECOND, 0)).toBe(0);
});
