import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../../platform/database/database';
import { isUnavailable } from '../../platform/database/errors';
import { Tables } from '../../platform/database/tables';
import { MINUTE, SECOND } from '../../platform/primitives/duration';
import { Log } from '../../platform/runtime/log';
import { firstIdAt, Runtime } from '../../platform/runtime/runtime';
import { Scheduler } from '../../platform/scheduler/scheduler';
import { Heartbeat } from '../../store/outages/heartbeat';
import { GameStore } from '../../store/write/game-store';

const BATCH = 50;
const NO_GAME = firstIdAt(0);

/**
 * Times out, reminds, expires and gives outages back with nobody looking. Nodes need not share the
 * work out: each does it under the games' locks, and whoever comes second finds it done.
 */
@Injectable()
export class GameTimers implements OnModuleInit {
  private sweep = { outage: 0, after: NO_GAME };

  constructor(
    private readonly scheduler: Scheduler,
    private readonly heartbeat: Heartbeat,
    private readonly store: GameStore,
    private readonly database: Database,
    private readonly tables: Tables,
    private readonly runtime: Runtime,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.scheduler.every(SECOND, 'heartbeat', () => this.heartbeat.beat());
    this.scheduler.every(SECOND, 'outages', () => this.giveBackOutage());
    this.scheduler.every(SECOND / 2, 'clocks', () => this.attendDue());
    // Otherwise a full disk would go unnoticed until somebody's move had failed.
    this.scheduler.every(5 * SECOND, 'rehearsal', () => this.heartbeat.rehearse());
  }

  private async attendDue(): Promise<boolean> {
    const due = await this.gameIds('due_at <= $1 ORDER BY due_at', new Date(this.runtime.now()));
    await this.attend(due);
    return due.length === BATCH;
  }

  /**
   * Gives an outage back to every running clock.
   * A game's next write would, but until then its deadline would read wrong.
   */
  private async giveBackOutage(): Promise<boolean> {
    const [{ ended }] = await this.database.query<{ ended: Date | null }>(
      'SELECT max(ended_at) AS ended FROM outages WHERE NOT settled',
    );
    if (ended === null) return false;
    if (this.sweep.outage !== ended.getTime()) {
      await this.heartbeat.beat();
      // The beat may have been one that was under way before the outage was recorded.
      if (!this.heartbeat.outages.some(({ endedAt }) => endedAt === ended.getTime())) return true;
      await this.tables.redate(this.database, this.runtime.now());
      this.sweep = { outage: ended.getTime(), after: NO_GAME };
    }
    const running = await this.gameIds('game_id > $1 ORDER BY game_id', this.sweep.after);
    await this.attend(running);
    if (running.length === BATCH) this.sweep.after = running[BATCH - 1];
    else
      await this.database.query('UPDATE outages SET settled = true WHERE ended_at <= $1', [ended]);
    return true;
  }

  private async gameIds(selection: string, value: unknown): Promise<string[]> {
    const rows = await this.database.query<{ game_id: string }>(
      `SELECT game_id FROM live_games WHERE ${selection} LIMIT ${BATCH}`,
      [value],
    );
    return rows.map((row) => row.game_id);
  }

  /** A game that fails is put off for a minute, and does not hold up the others. */
  private async attend(ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    try {
      await this.store.transaction([], async (transaction) => {
        const writes = await transaction.open(ids);
        if (writes.length < ids.length) throw new Error('An unfinished game has no log');
        for (const pending of writes) pending.remind();
      });
    } catch (error) {
      if (isUnavailable(error)) throw error;
      if (ids.length > 1) {
        for (const id of ids) await this.attend([id]);
        return;
      }
      this.log.error('A game could not be attended to', error, { gameId: ids[0] });
      await this.database.query('UPDATE live_games SET due_at = $2 WHERE game_id = $1', [
        ids[0],
        new Date(this.runtime.now() + MINUTE),
      ]);
    }
  }
}
