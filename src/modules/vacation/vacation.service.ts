import { Injectable, type OnModuleInit } from '@nestjs/common';
import { seatOf } from '../../engine/game';
import { firstVacation, type Vacation, vacationAt } from '../../engine/vacation';
import { Settings } from '../../platform/config/settings';
import { Database, type Sql } from '../../platform/database/database';
import { isUnavailable } from '../../platform/database/errors';
import { Problem } from '../../platform/http/problem';
import { formatDuration, formatInstant, MINUTE, SECOND } from '../../platform/primitives/duration';
import { Log } from '../../platform/runtime/log';
import { Runtime } from '../../platform/runtime/runtime';
import { Scheduler } from '../../platform/scheduler/scheduler';
import { Heartbeat } from '../../store/outages/heartbeat';
import { GameStore } from '../../store/write/game-store';
import type { GameTransaction } from '../../store/write/game-transaction';
import { MAX_PAUSES } from '../../store/write/log-limits';
import type { WriteContext } from '../../store/write/pending-write';
import { countVacation } from './vacation-rate';

const BATCH = 50;
/** A spent vacation is ended up to a second late, so slivers of allowance must not start one. */
const SHORTEST = MINUTE;

export interface VacationReply {
  readonly active: boolean;
  readonly remaining: string;
}

const viewVacation = ({ active, remaining }: Vacation): VacationReply => ({
  active,
  remaining: formatDuration(remaining),
});

const pausedTooOften = (gameId: string): Problem =>
  new Problem(
    'quota-exceeded',
    `You have taken ${MAX_PAUSES} vacations during game ${gameId}. Finish it first.`,
  );

@Injectable()
export class VacationService implements OnModuleInit {
  constructor(
    private readonly store: GameStore,
    private readonly database: Database,
    private readonly scheduler: Scheduler,
    private readonly heartbeat: Heartbeat,
    private readonly runtime: Runtime,
    private readonly log: Log,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.scheduler.every(SECOND, 'vacations', () => this.endSpent());
  }

  async read(playerId: string): Promise<VacationReply> {
    return viewVacation(
      await readVacation(this.database, playerId, {
        now: this.runtime.now(),
        outages: this.heartbeat.outages,
      }),
    );
  }

  /** Begins or ends a vacation in all the player's games. Without `wanted`, it ends only a spent one. */
  update(playerId: string, wanted?: boolean): Promise<VacationReply> {
    const work = async (transaction: GameTransaction): Promise<VacationReply> => {
      const { sql, context } = transaction;
      const standing = await readVacation(sql, playerId, context);
      const { remaining, asOf } = standing;
      const active = standing.active ? (wanted ?? true) : wanted === true && remaining >= SHORTEST;
      const changes = active !== transaction.account(playerId).onVacation;
      if (changes && active)
        await countVacation(sql, playerId, this.settings.rates.vacations, context.now);
      await sql.query(
        `UPDATE players SET vacation_left = $2, vacation_as_of = $3, vacation_ends_at = $4
         WHERE id = $1`,
        [playerId, remaining, formatInstant(asOf), active ? formatInstant(asOf + remaining) : null],
      );
      for (const pending of changes ? await transaction.openUnfinished(playerId) : []) {
        const seat = seatOf(pending.game, playerId);
        if (seat !== null && !pending.setPaused(seat, active))
          throw pausedTooOften(pending.game.id);
      }
      return viewVacation({ active, remaining, asOf });
    };
    return wanted === undefined
      ? this.store.transaction([playerId], work)
      : this.store.serve({ by: playerId }, work);
  }

  /** Clocks restart when this runs, not when the allowance ran out, so an outage costs no time. */
  private async endSpent(): Promise<boolean> {
    const now = this.runtime.now();
    const spent = await this.database.query<{ id: string }>(
      `SELECT id FROM players WHERE vacation_ends_at <= $1 ORDER BY vacation_ends_at LIMIT ${BATCH}`,
      [new Date(now)],
    );
    for (const { id } of spent) {
      await this.update(id).catch(async (error: unknown) => {
        if (isUnavailable(error)) throw error;
        this.log.error('A vacation could not be ended', error, { playerId: id });
        await this.database.query(
          'UPDATE players SET vacation_ends_at = $2 WHERE id = $1 AND vacation_ends_at IS NOT NULL',
          [id, new Date(now + MINUTE)],
        );
      });
    }
    return spent.length === BATCH;
  }
}

async function readVacation(
  sql: Sql,
  playerId: string,
  { now, outages }: Pick<WriteContext, 'now' | 'outages'>,
): Promise<Vacation> {
  const [{ created, active, remaining, asOf }] = await sql.query<{
    created: Date;
    active: boolean;
    remaining: number;
    asOf: Date | null;
  }>(
    `SELECT created_at AS created, vacation_ends_at IS NOT NULL AS active,
       vacation_left AS remaining, vacation_as_of AS "asOf"
     FROM players WHERE id = $1`,
    [playerId],
  );
  const stored = asOf ? { active, remaining, asOf: +asOf } : firstVacation(+created);
  return vacationAt(stored, now, outages);
}
