import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Settings } from '../platform/config/settings';
import { StartupError } from '../platform/config/startup-error';
import { codeOf, isUnavailable, reasonOf } from '../platform/database/errors';
import { openDatabase } from '../platform/database/open-database';
import { createAdapter } from '../platform/http/adapter';
import { Log } from '../platform/runtime/log';
import { Runtime } from '../platform/runtime/runtime';
import { AppModule } from './app.module';
import { serveOpenApi } from './openapi/document';
import { serveWebClient } from './web-client';

const SHUTDOWN_GRACE_MS = 8000;

export interface Server {
  readonly url: string;
  readonly app: NestFastifyApplication;
  /** Finishes the requests in flight, then closes the database. */
  close(): Promise<void>;
}

export async function startServer(
  settings: Settings,
  runtime = new Runtime(),
  log = new Log(settings.logLevel),
): Promise<Server> {
  const database = await openDatabase(settings, log, { wait: true });
  let app: NestFastifyApplication | undefined;
  const close = async (): Promise<void> => {
    if (app) await drain(app);
    await database.close();
  };
  try {
    app = await NestFactory.create<NestFastifyApplication>(
      AppModule.on({ settings, runtime, log, database }),
      createAdapter(settings, runtime, log),
      { logger: false, bodyParser: false, abortOnError: false },
    );
    serveOpenApi(app);
    await app.init();
    // Only now: a route keeps the error handler that there was when Fastify loaded it.
    await app.register(serveWebClient);
    return { url: await listen(app, settings), app, close };
  } catch (error) {
    await close();
    if (!isUnavailable(error)) throw error;
    throw new StartupError(`Cannot start, as the database failed: ${reasonOf(error)}.`);
  }
}

/** Lets requests in flight finish, but waits for no idle connection and for nobody for long. */
async function drain(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const cutOff = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cutOff);
}

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  const origin = `http://${host.includes(':') ? `[${host}]` : host}`;
  try {
    await app.listen(port, host);
  } catch (error) {
    throw new StartupError(
      codeOf(error) === 'EADDRINUSE'
        ? `Port ${port} on ${host} is in use. Stop what is using it, or set PORT.`
        : `Cannot listen on ${origin}:${port}: ${reasonOf(error)}. Check HOST and PORT.`,
    );
  }
  return `${origin}:${(app.getHttpServer().address() as AddressInfo).port}`;
}
