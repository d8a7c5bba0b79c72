import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnServer, runOn } from '../support/database';
import { ownedFolder, OWNER } from './postgres';

/** Refuses new rows as a full disk does. The heartbeat's update needs no new space. */
const REFUSE_ROWS = `
  CREATE OR REPLACE FUNCTION refuse_row() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF (SELECT is_full FROM disk.state) THEN RAISE disk_full; END IF;
    RETURN NEW;
  END $$;
  CREATE SCHEMA disk;
  CREATE TABLE disk.state AS SELECT false AS is_full;
  DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'heartbeat'
    LOOP
      EXECUTE format('CREATE TRIGGER disk BEFORE INSERT ON %I FOR EACH ROW EXECUTE FUNCTION refuse_row()', name);
    END LOOP;
  END $$`;

/** A small disk for one database's tables. The write-ahead log is elsewhere, so PostgreSQL stays up. */
export class Disk {
  private readonly folder = ownedFolder();
  private readonly filler = join(this.folder, 'filler');
  private readonly isReal: boolean;
  private url = '';

  constructor(private readonly megabytes: number) {
    const options = `size=${megabytes}m,mode=700,uid=${OWNER.uid},gid=${OWNER.gid}`;
    const mount = ['-t', 'tmpfs', '-o', options, 'tmpfs', this.folder];
    this.isReal = process.env.FAULT_DISK !== 'triggers' && spawnSync('mount', mount).status === 0;
    if (!this.isReal)
      process.stdout.write('No tmpfs is mounted: triggers imitate the full disk.\n');
  }

  /** Gives the settings of a new database on this disk. */
  async createDatabase(server: string) {
    await runOn(server, `CREATE TABLESPACE small LOCATION '${this.folder}'`);
    const { env } = await createOnServer(server, 'TABLESPACE small');
    this.url = env.DATABASE_URL;
    return env;
  }

  /** To be called once the tables exist, and before they are in use. */
  async prepare() {
    if (!this.isReal) await runOn(this.url, REFUSE_ROWS);
  }

  toString() {
    if (!this.isReal) return 'no tmpfs';
    const { blocks, bfree, bsize } = statfsSync(this.folder);
    return `${Math.round(((blocks - bfree) * bsize) / 2 ** 20)} of ${this.megabytes} MB on the disk`;
  }

  async fill() {
    if (!this.isReal) return runOn(this.url, 'UPDATE disk.state SET is_full = true');
    const tooMuch = Buffer.alloc(this.megabytes * 2 ** 20);
    expect(() => writeFileSync(this.filler, tooMuch)).toThrow('ENOSPC');
  }

  async free() {
    if (!this.isReal) return runOn(this.url, 'UPDATE disk.state SET is_full = false');
    rmSync(this.filler);
  }

  /** To be called once the server has stopped. */
  remove() {
    if (this.isReal) execFileSync('umount', ['--lazy', this.folder]);
    rmSync(this.folder, { recursive: true, force: true });
  }
}
