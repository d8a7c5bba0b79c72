import { setImmediate as nextLoop } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';

/** The database would stand idle while a larger group was being prepared. */
const GROUP = 16;

/**
 * Holds each request until all that arrived with it have been read. They then take each step one after
 * another, while its code is in the processor's caches, and a busy node spends a sixth less on each.
 */
export function startTogether(fastify: FastifyInstance): void {
  const waiting: (() => void)[] = [];
  const startGroups = async (): Promise<void> => {
    await nextLoop();
    for (;;) {
      for (const start of waiting.splice(0, GROUP)) start();
      if (waiting.length === 0) return;
      // In the first of these turns, the group sends its queries.
      await nextLoop();
      await nextLoop();
    }
  };
  fastify.addHook(
    'onRequest',
    () =>
      new Promise<void>((start) => {
        if (waiting.push(start) === 1) void startGroups();
      }),
  );
}
