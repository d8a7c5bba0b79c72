import { setFlagsFromString } from 'node:v8';
import { startServer } from '../app/server';
import { Settings } from '../platform/config/settings';
import { Log } from '../platform/runtime/log';
import { Runtime } from '../platform/runtime/runtime';

export async function run(): Promise<void> {
  const settings = new Settings(process.env);
  // On a machine with memory to spare, V8 lets the heap grow fourfold between collections.
  setFlagsFromString('--heap-growing-percent=30');
  const log = new Log(settings.logLevel);
  // Ctrl-C under npm arrives twice, so later signals must not end the process early.
  const stopped = new Promise<void>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
  const server = await Promise.race([startServer(settings, new Runtime(), log), stopped]);
  if (!server) {
    // It has served nobody, and may be waiting for its database without end.
    log.info('Flotilla has stopped');
    process.exit(0);
  }
  log.info(`Flotilla is listening on ${server.url}`, {
    url: server.url,
    database: settings.databaseUrl ? 'postgresql' : 'embedded',
  });

  await stopped;
  await server.close();
  log.info('Flotilla has stopped');
}
