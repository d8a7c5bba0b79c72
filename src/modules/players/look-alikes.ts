import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../../platform/database/database';
import type { Prisma } from '../../platform/database/generated/client';
import { Problem } from '../../platform/http/problem';
import { BOT_PREFIX, nameKey, skeletonsOf } from './name';

const BATCH = 1000;

const LACKING = `
  SELECT id, name FROM players WHERE id >= $1 AND name IS NOT NULL AND name_skeletons IS NULL
  ORDER BY id LIMIT ${BATCH} FOR NO KEY UPDATE`;

const FILL = `
  UPDATE players SET name_skeletons = given.skeletons
  FROM json_to_recordset($1) given(id uuid, skeletons text[]) WHERE players.id = given.id`;

export const nameTaken = (name: string): Problem =>
  new Problem('name-taken', `The name "${name}" is taken. Choose another, or sign in.`);

const looksLike = (name: string, other: string): Problem =>
  new Problem('name-taken', `The name "${name}" looks like ${other}. Choose another.`);

/** Keeps a new name from passing for another. No unique index can, as older names may look alike. */
@Injectable()
export class LookAlikes implements OnModuleInit {
  constructor(private readonly database: Database) {}

  /** SQL cannot work out a skeleton, so names from an upgrade or an old backup get theirs here. */
  async onModuleInit(): Promise<void> {
    let from: string | undefined = '00000000-0000-0000-0000-000000000000';
    while (from) from = await this.fillBatch(from);
  }

  /** Gives the skeletons to store in this transaction. Until it ends, a look-alike waits its turn. */
  async claim(prisma: Prisma.TransactionClient, name: string): Promise<string[]> {
    const skeletons = skeletonsOf(name);
    if (skeletons.some((it) => it.startsWith(BOT_PREFIX))) {
      throw looksLike(name, `one that starts with "${BOT_PREFIX}", which is reserved`);
    }
    await prisma.$executeRaw`
      SELECT pg_advisory_xact_lock(hashtextextended(it, 0)) FROM unnest(${skeletons}::text[]) it`;
    const holders = await prisma.player.findMany({
      where: { nameSkeletons: { hasSome: skeletons } },
    });
    if (holders.some((holder) => holder.nameKey === nameKey(name))) throw nameTaken(name);
    if (holders.length > 0) throw looksLike(name, `"${holders[0].name}", which is taken`);
    return skeletons;
  }

  /** Returns the last id that it filled. */
  private fillBatch(from: string): Promise<string | undefined> {
    return this.database.transaction(async (sql) => {
      const players = await sql.query<{ id: string; name: string }>(LACKING, [from]);
      const given = players.map(({ id, name }) => ({ id, skeletons: skeletonsOf(name) }));
      if (given.length > 0) await sql.query(FILL, [JSON.stringify(given)]);
      return players.at(-1)?.id;
    });
  }
}
