import { nextAttemptAt } from '../../../src/platform/outbound/retries';
import { HOUR, MINUTE, SECOND } from '../../../src/platform/primitives/duration';

const NOW = Date.parse('2027-01-01T10:00:00Z');
const wait = (attempts: number, retryAfter: string | null, chance = 0) =>
  nextAttemptAt(attempts, retryAfter, NOW, () => chance)! - NOW;

test('jitter lengthens every wait but the first', () => {
  expect(wait(1, null, 0.5)).toBe(5 * SECOND);
  expect(wait(2, null, 0)).toBe(MINUTE);
  expect(wait(2, null, 0.5)).toBe(63 * SECOND);
});

test.each([
  ['120', 2 * MINUTE],
  ['Fri, 01 Jan 2027 10:10:00 GMT', 10 * MINUTE],
  ['9'.repeat(400), HOUR],
  ['0', 5 * SECOND],
  ['Thu, 01 Jan 1970 00:00:00 GMT', 5 * SECOND],
  ['soon', 5 * SECOND],
])('Retry-After can put a retry off, within bounds (%#)', (header, expected) => {
  expect(wait(1, header)).toBe(expected);
});
