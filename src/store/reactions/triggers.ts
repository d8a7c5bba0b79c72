import type { Game } from '../../engine/game';
import type { Sql } from '../../platform/database/database';
import type { PendingWrite } from '../write/pending-write';

/** Says which games a reaction is owed. */
export interface Trigger {
  /** Stored with each run that is owed. */
  readonly name: string;
  /** A game ends by finishing or by being aborted. */
  readonly on: 'start' | 'end' | 'annul';
  /** Asked inside the game's own transaction, so it only looks at the game and never throws. */
  wants(game: Game): boolean;
}

const INSTANTS = { start: 'startedAt', end: 'finishedAt' } as const;

/** Notes, in the transaction that starts, ends or annuls a game, which reactions it is owed. */
export class ReactionTriggers {
  private readonly triggers: Trigger[] = [];

  add(trigger: Trigger): void {
    if (this.triggers.some(({ name }) => name === trigger.name)) {
      throw new Error(`Two reactions are named ${trigger.name}.`);
    }
    this.triggers.push(trigger);
  }

  record(sql: Sql, writes: readonly PendingWrite[], now: number): Promise<void> {
    const happened = writes.flatMap(({ base, game }) =>
      (['start', 'end'] as const)
        .filter((on) => base.game[INSTANTS[on]] === null && game[INSTANTS[on]] !== null)
        .map((on) => ({ on, game })),
    );
    return this.owe(sql, happened, now);
  }

  recordAnnulment(sql: Sql, game: Game, now: number): Promise<void> {
    return this.owe(sql, [{ on: 'annul', game }], now);
  }

  private async owe(
    sql: Sql,
    happened: readonly { on: Trigger['on']; game: Game }[],
    now: number,
  ): Promise<void> {
    const owed = happened.flatMap(({ on, game }) =>
      this.triggers
        .filter((trigger) => trigger.on === on && trigger.wants(game))
        .map(({ name }) => ({ name, game_id: game.id, due_at: new Date(now) })),
    );
    if (owed.length === 0) return;
    await sql.query(
      'INSERT INTO reactions SELECT * FROM json_populate_recordset(NULL::reactions, $1)',
      [JSON.stringify(owed)],
    );
  }
}
