import { Injectable } from '@nestjs/common';
import { NOT_A_PLAYER } from '../../engine/decide';
import { type Game, participantsOf } from '../../engine/game';
import { Settings } from '../../platform/config/settings';
import { Database, type Sql } from '../../platform/database/database';
import type { IdempotentRequest } from '../../platform/http/idempotency';
import { idKey, mapPage, type Page, pageOf, readCursor } from '../../platform/http/paging';
import { Problem } from '../../platform/http/problem';
import { DAY, formatInstant, SECOND } from '../../platform/primitives/duration';
import { newId } from '../../platform/runtime/runtime';
import { byAge, Pruner } from '../../platform/scheduler/pruner';
import type { Person } from '../../store/log/stored-game';
import { GameStore } from '../../store/write/game-store';
import { allMessages } from '../messages';
import { holdName, PlayerDirectory } from '../players';
import { NewReport, ReportsQuery } from './moderation.dto';
import { Moderators } from './moderators';
import { refuseOwnCase } from './roles';

export const REPORT_STATUSES = ['open', 'closed'] as const;

export interface ReportedMessage {
  readonly author: string;
  readonly text: string;
  readonly at: string;
}

export interface FiledReport {
  readonly id: string;
  readonly player: string;
  readonly text: string;
  readonly gameId: string | null;
  readonly createdAt: string;
}

export interface ReportView extends FiledReport {
  readonly status: (typeof REPORT_STATUSES)[number];
  readonly reporter: string | null;
  readonly playerDeleted: boolean;
  readonly messages: readonly ReportedMessage[];
  readonly closedAt: string | null;
}

type Row = Omit<ReportView, 'status' | 'createdAt' | 'closedAt'> & {
  createdAt: Date;
  closedAt: Date | null;
};

const REPORTS = `
  SELECT id, (SELECT name FROM players WHERE id = reporter_id) AS reporter,
    coalesce(name, player_name) AS player, name IS NULL AS "playerDeleted", text, game_id AS "gameId",
    messages, created_at AS "createdAt", closed_at AS "closedAt"
  FROM reports, LATERAL (SELECT name FROM players WHERE id = player_id LIMIT 1) player`;

const view = ({ createdAt, closedAt, ...report }: Row): ReportView => ({
  ...report,
  status: closedAt ? 'closed' : 'open',
  createdAt: createdAt.toISOString(),
  closedAt: closedAt?.toISOString() ?? null,
});

@Injectable()
export class ReportsService {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly directory: PlayerDirectory,
    private readonly moderators: Moderators,
    private readonly settings: Settings,
    pruner: Pruner,
  ) {
    pruner.register(byAge('reports', 'closed_at', 365 * DAY));
  }

  async file(by: string, report: NewReport, request?: IdempotentRequest): Promise<FiledReport> {
    const { text, gameId = null } = report;
    const found = await this.directory.find(report.player);
    const game = gameId ? (await this.store.read(gameId, by)).game : null;

    return this.store.serve({ by, accounts: found ? [found.id] : [] }, (transaction) =>
      transaction.once(request, async () => {
        const {
          sql,
          context: { now, random },
        } = transaction;
        const player = found && transaction.account(found.id);
        if (!player?.name) throw PlayerDirectory.unknown(report.player);
        checkParties(by, player, game);
        await this.refuseIfTooMany(sql, by, now);

        const messages = (game ? await allMessages(sql, game.id) : []).map(({ by, text, at }) => ({
          author: transaction.account(by).name,
          text,
          at,
        }));
        const id = newId(now, random);
        await sql.query(
          `INSERT INTO reports (id, reporter_id, player_id, player_name, text, game_id, messages, created_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
          [id, by, player.id, player.name, text, gameId, JSON.stringify(messages), new Date(now)],
        );
        await holdName(sql, player.id);
        return { id, player: player.name, text, gameId, createdAt: formatInstant(now) };
      }),
    );
  }

  countOpen(): Promise<number> {
    return this.database.prisma.report.count({ where: { closedAt: null } });
  }

  async list(by: string, { status, cursor, limit }: ReportsQuery): Promise<Page<ReportView>> {
    const before = readCursor(cursor, idKey);
    await this.moderators.noteRead(by, 'read-reports');
    const rows = await this.database.query<Row>(
      `${REPORTS} WHERE ($1::uuid IS NULL OR id < $1) AND coalesce((closed_at IS NULL) = ($2 = 'open'), true)
       ORDER BY id DESC LIMIT $3`,
      [before, status, limit + 1],
    );
    return mapPage(
      pageOf(rows, limit, (last) => last.id),
      view,
    );
  }

  close(by: string, id: string, reason?: string): Promise<ReportView> {
    return this.moderators.act(by, [], async ({ sql, now, log }) => {
      const [report] = await sql.query<Row>(`${REPORTS} WHERE id = $1`, [id]);
      if (!report) throw new Problem('not-found', 'There is no report with this id.');
      if (report.closedAt) return view(report);
      const [{ reported }] = await sql.query<{ reported: string }>(
        'SELECT player_id AS reported FROM reports WHERE id = $1',
        [id],
      );
      await refuseOwnCase(sql, by, [reported]);
      const closedAt = new Date(now);
      await sql.query('UPDATE reports SET closed_at = $2 WHERE id = $1', [id, closedAt]);
      await log({
        action: 'close-report',
        player: report.player,
        gameId: report.gameId,
        reason,
        detail: id,
      });
      return view({ ...report, closedAt });
    });
  }

  private async refuseIfTooMany(sql: Sql, by: string, now: number): Promise<void> {
    const quota = this.settings.rates.reports;
    if (quota === Infinity) return;
    const [earliest] = await sql.query<{ at: Date }>(
      `SELECT created_at AS at FROM reports WHERE reporter_id = $1 AND created_at > $2
       ORDER BY created_at DESC OFFSET $3 LIMIT 1`,
      [by, new Date(now - DAY), quota - 1],
    );
    if (!earliest) return;
    throw new Problem('rate-limited', `You may send ${quota} reports a day.`, {
      retryAfterSeconds: Math.ceil((+earliest.at + DAY - now) / SECOND),
    });
  }
}

function checkParties(by: string, player: Person, game: Game | null): void {
  if (player.id === by) throw Problem.inField('player', 'You cannot report yourself.');
  if (player.bot) throw Problem.inField('player', 'A built-in opponent cannot be reported.');
  if (!game) return;
  if (!participantsOf(game).includes(by)) throw Problem.from(NOT_A_PLAYER);
  if (!participantsOf(game).includes(player.id)) {
    throw Problem.inField('gameId', `${player.name} is not your opponent in this game.`);
  }
}
