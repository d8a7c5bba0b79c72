import { randomBytes } from 'node:crypto';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { embeddedTemplate } from './embedded-template';

export interface TestDatabase {
  /** The settings that point a server at it. */
  env: Record<string, string>;
  drop(): Promise<void>;
}

/** A database of the test's own: on the server at TEST_DATABASE_URL if set, or else embedded. */
export function createTestDatabase(): Promise<TestDatabase> {
  const server = process.env.TEST_DATABASE_URL;
  return server ? createOnServer(server) : createEmbedded();
}

export async function createEmbedded(): Promise<TestDatabase> {
  const folder = await mkdtemp(join(tmpdir(), 'flotilla-test-'));
  await cp(await embeddedTemplate(), folder, { recursive: true });
  return {
    env: { DATA_DIR: folder },
    drop: () => rm(folder, { recursive: true, force: true }),
  };
}

export async function createOnServer(server: string, options = ''): Promise<TestDatabase> {
  const name = `flotilla_test_${randomBytes(8).toString('hex')}`;
  await runOn(server, `CREATE DATABASE ${name} ${options}`);
  const url = new URL(server);
  url.pathname = name;
  return {
    env: { DATABASE_URL: url.href },
    drop: () => runOn(server, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`),
  };
}

export async function runOn(url: string, statement: string): Promise<void> {
  const client = new Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
