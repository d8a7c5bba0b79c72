import type { Emscripten } from './emscripten';

/** The status with which PostgreSQL leaves its main loop on an ordinary ERROR. */
const LONGJMP = 100;

/** All that PGlite calls to run a query, `stackRestore` being the first thing in its `catch`. */
const CALLS = [
  '_PostgresMainLoopOnce',
  'stackRestore',
  '_PostgresMainLongJmp',
  '_PostgresSendReadyForQueryIfNecessary',
  '_pgl_pq_flush',
] as const;

/**
 * After a PANIC, a FATAL or a trap, PGlite swallows the exception and calls the dead PostgreSQL
 * again, which may never return. This makes that query, and every later one, throw what `onCrash`
 * returns.
 */
export function guardAgainstCrashes(module: Emscripten, onCrash: (thrown: unknown) => Error): void {
  let crash: Error | undefined;
  for (const name of CALLS) {
    const call = module[name];
    if (!call) throw new Error(`this version of PGlite has no ${name}`);
    module[name] = (argument: number) => {
      if (crash) throw crash;
      try {
        call(argument);
      } catch (thrown) {
        const { status } = Object(thrown) as { status?: number };
        if (name === '_PostgresMainLoopOnce' && status === LONGJMP) throw thrown;
        throw (crash = onCrash(thrown));
      }
    };
  }
}
