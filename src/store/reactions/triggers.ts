import type { Game } from '../../engine/game';
import type { Sql } from '../../platform/database/database';
import type { PendingWrite } from '../write/pending-write';

/** Says which games a reaction is owed. */
export interface Trigger {
  /** Stored with each run that is owed. */
  readonly name: string;
  /** A game ends by finishing or by being aborted. */
  readonly on: 'start' | 'end';
  /** Asked inside the game's own transaction, so it only looks at the game and never throws. */
  wants(game: Game): boolean;
}

const INSTANTS = { start: 'startedAt', end: 'finishedAt' } as const;

/** Notes, in the transaction that starts or ends a game, which reactions it is owed. */
export class ReactionTriggers {
  private readonly triggers: Trigger[] = [];

  add(trigger: Trigger): void {
    if (this.triggers.some(({ name }) => name === trigger.name)) {
      throw new Error(`Two reactions are named ${trigger.name}.`);
    }
    this.triggers.push(trigger);
  }

  async record(sql: Sql, writes: readonly PendingWrite[], now: number): Promise<void> {
    const owed = writes.flatMap(({ base, game }) =>
      this.triggers
        .filter(({ on }) => base.game[INSTANTS[on]] === null && game[INSTANTS[on]] !== null)
        .filter((trigger) => trigger.wants(game))
        .map(({ name }) => ({ name, game_id: game.id, due_at: new Date(now) })),
    );
    if (owed.length === 0) return;
    await sql.query(
      'INSERT INTO reactions SELECT * FROM json_populate_recordset(NULL::reactions, $1)',
      [JSON.stringify(owed)],
    );
  }
}
