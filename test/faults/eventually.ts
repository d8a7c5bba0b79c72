import { setTimeout as sleep } from 'node:timers/promises';

/** Waits out a recovery, during which the check may also throw. Gives the check's first true value. */
export async function eventually<T>(check: () => T | Promise<T>, everyMs = 50): Promise<T> {
  let cause: unknown;
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(everyMs)) {
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Never came true: ${check}`, { cause });
}
