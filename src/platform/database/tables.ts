import type { Sql } from './sql';

/** What the owner of a table says of it, so that backups and erasure need not know the owner. */
export interface Table {
  readonly name: string;
  /** Whether a backup holds its rows. If not, a restore computes them or can do without them. */
  readonly backUp: boolean;
  /**
   * The statement that erases player `$1` from it when they delete their account. `null` if its rows
   * go by a cascade, or say nothing of the player but the id that their games name.
   */
  readonly erase: string | null;
  /** The statement that brings back to the present, `$1`, work that a fast clock has put off. */
  readonly redate?: string;
  /** For rows too many to erase at once: the condition that picks player `$1`'s, for a job to delete. */
  readonly bulk?: string;
  /** Ends what other tokens have set up, when a password is changed or reset. */
  endAccess?(sql: Sql, change: AccessChange): Promise<unknown>;
}

export interface AccessChange {
  readonly playerId: string;
  /** The token that changed the password. A reset keeps none. */
  readonly keptTokenId: string | null;
  readonly now: number;
}

/** A table whose rows are backed up, and go with the account in their `player_id`. */
export const personal = (name: string): Table => ({
  name,
  backUp: true,
  erase: `DELETE FROM ${name} WHERE player_id = $1`,
});

/** Like `personal`, where one account may have very many rows. They outlast it by a moment. */
export const bulky = (name: string, bulk = 'player_id = $1'): Table => ({
  name,
  backUp: true,
  erase: null,
  bulk,
});

/** A table whose rows are backed up, and need no erasing. */
export const shared = (name: string): Table => ({ name, backUp: true, erase: null });

/** A table that is computed from the events. */
export const derived = (name: string): Table => ({ name, backUp: false, erase: null });

/** Every table of the installation, each after those that it refers to. */
export class Tables {
  constructor(readonly all: readonly Table[]) {}

  get backedUp(): string[] {
    return this.all.filter((table) => table.backUp).map((table) => table.name);
  }

  async redate(sql: Sql, now: number): Promise<void> {
    for (const { redate } of this.all) if (redate) await sql.query(redate, [new Date(now)]);
  }

  async endAccess(sql: Sql, change: AccessChange): Promise<void> {
    for (const table of this.all) await table.endAccess?.(sql, change);
  }

  async eraseAccount(sql: Sql, playerId: string): Promise<void> {
    for (const { erase } of this.all.toReversed()) if (erase) await sql.query(erase, [playerId]);
  }

  /** Deletes one batch of a deleted account's bulk. False if it found nothing left. */
  async sweepAccount(sql: Sql, playerId: string, batch: number): Promise<boolean> {
    for (const { name, bulk } of this.all.toReversed()) {
      if (!bulk) continue;
      // It reports what it found, not what it deleted: another node may delete the same rows first.
      const found = await sql.query(
        `WITH batch AS MATERIALIZED (SELECT ctid AS place FROM ${name} WHERE ${bulk} LIMIT $2),
           gone AS (DELETE FROM ${name} WHERE ctid = ANY(ARRAY(TABLE batch)))
         SELECT FROM batch LIMIT 1`,
        [playerId, batch],
      );
      if (found.length > 0) return true;
    }
    return false;
  }
}
