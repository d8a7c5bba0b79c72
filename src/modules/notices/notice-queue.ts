import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import { formatInstant } from '../../platform/primitives/duration';
import { Runtime } from '../../platform/runtime/runtime';
import { Scheduler } from '../../platform/scheduler/scheduler';
import { type FeedConsumer, FeedFanOut } from '../../store/feed/feed-fan-out';
import type { FeedItem } from '../../store/feed/feed-items';
import { afterQuietHours } from './local-time';
import { type Notice, stillNews } from './news';
import {
  type ChannelName,
  type Chosen,
  chosenBy,
  type Preferences,
  withDefaults,
} from './preferences';

const INTERVAL = 200;
const BATCH = 200;

/** One way of telling players, such as by mail. */
export interface NoticeChannel {
  readonly name: ChannelName;
  /** An SQL condition: whether it can reach the player whose id is `player`. */
  readonly reaches: string;
  /** How long a notice waits before it is sent. */
  delayOf(notice: Notice, preferences: Preferences): number;
  /** Queues deliveries for notices whose time has come, and `drop`s or `defer`s every one. */
  deliver(sql: Sql, notices: readonly Notice[]): Promise<void>;
  /** Queues a test, and returns to how many places. */
  test(sql: Sql, playerId: string): Promise<number>;
  /** Looks for its queued deliveries now. */
  wake(): void;
}

interface Recipient {
  readonly preferences: Preferences;
  readonly channels: readonly NoticeChannel[];
}

const COLUMNS = `
  player_id AS "playerId", channel, game_id AS "gameId", type, position, version,
  (extract(epoch FROM at) * 1000)::bigint AS at`;

// A run of messages keeps the time of its first, or a talkative opponent could put it off for ever.
const ADD = `
  INSERT INTO notices SELECT * FROM json_populate_recordset(NULL::notices, $1)
  ORDER BY player_id, channel, game_id, type
  ON CONFLICT (player_id, channel, game_id, type) DO UPDATE
  SET position = excluded.position, version = excluded.version,
    at = CASE excluded.type WHEN 'message' THEN notices.at ELSE excluded.at END,
    due_at = CASE excluded.type WHEN 'message' THEN least(notices.due_at, excluded.due_at) ELSE excluded.due_at END`;

// It passes over a notice that a newer item has replaced, and locks in the order that adding does.
const LOCKED = `
  WITH locked AS MATERIALIZED (
    SELECT given.* FROM (
      SELECT * FROM json_populate_recordset(NULL::notices, $1) ORDER BY player_id, channel, game_id, type
    ) given, LATERAL (
      SELECT FROM notices
      WHERE (player_id, channel, game_id, type, position)
        = (given.player_id, given.channel, given.game_id, given.type, given.position)
      FOR UPDATE) found)`;
const SAME = `
  notices.player_id = ANY(ARRAY(SELECT player_id FROM locked))
  AND (notices.player_id, notices.channel, notices.game_id, notices.type)
    = (locked.player_id, locked.channel, locked.game_id, locked.type)`;

// It spares an idle node a transaction at each look.
const ANY_DUE = {
  name: 'any-notice-due',
  text: 'SELECT FROM notices WHERE due_at <= $1 ORDER BY due_at LIMIT 1',
};

const rowOf = (notice: Notice, dueAt: number | null): object => ({
  player_id: notice.playerId,
  channel: notice.channel,
  game_id: notice.gameId,
  type: notice.type,
  position: notice.position,
  version: notice.version,
  at: formatInstant(notice.at),
  due_at: dueAt === null ? null : formatInstant(dueAt),
});

/**
 * Holds what players have yet to be told, until its time has come. A newer item takes the place of
 * an older one of its game and type, so neither fast play nor an outage makes the queue grow.
 */
@Injectable()
export class NoticeQueue implements FeedConsumer, OnModuleInit {
  readonly name = 'notices';
  readonly latestOnly = true;
  readonly channels: NoticeChannel[] = [];

  constructor(
    private readonly database: Database,
    private readonly fanOut: FeedFanOut,
    private readonly scheduler: Scheduler,
    private readonly runtime: Runtime,
  ) {}

  onModuleInit(): void {
    this.fanOut.register(this);
    this.scheduler.every(INTERVAL, 'release notices', () => this.releaseDue());
  }

  /** Call in the transaction that first gives a channel a way to the player. */
  async subscribe(sql: Sql, playerId: string): Promise<void> {
    await this.fanOut.subscribe(sql, playerId, this.name);
  }

  async consume(sql: Sql, items: readonly FeedItem[]): Promise<void> {
    const recipientOf = await this.recipients(sql, items);
    const rows = items.flatMap(({ playerId, gameId, type, version, cursor, at }) => {
      const { preferences, channels } = recipientOf(playerId);
      return channels
        .filter(({ name }) => preferences[name].types.includes(type))
        .map((channel) => {
          const notice = {
            playerId,
            channel: channel.name,
            gameId,
            type,
            position: +cursor,
            version,
            at: Date.parse(at),
          };
          return rowOf(notice, notice.at + channel.delayOf(notice, preferences));
        });
    });
    if (rows.length > 0) await sql.query(ADD, [JSON.stringify(rows)]);
  }

  waitingFor(sql: Sql, playerId: string, channel: ChannelName): Promise<Notice[]> {
    const text = `SELECT ${COLUMNS} FROM notices WHERE player_id = $1 AND channel = $2`;
    return sql.query<Notice>(text, [playerId, channel]);
  }

  async drop(sql: Sql, notices: readonly Notice[]): Promise<void> {
    if (notices.length === 0) return;
    await sql.query(`${LOCKED} DELETE FROM notices USING locked WHERE ${SAME}`, [
      JSON.stringify(notices.map((notice) => rowOf(notice, null))),
    ]);
  }

  /** Has notices looked at again, each at its time. One with no time is left to its channel. */
  async defer(
    sql: Sql,
    notices: readonly { notice: Notice; dueAt: number | null }[],
  ): Promise<void> {
    if (notices.length === 0) return;
    await sql.query(
      `${LOCKED} UPDATE notices SET due_at = locked.due_at FROM locked WHERE ${SAME}`,
      [JSON.stringify(notices.map(({ notice, dueAt }) => rowOf(notice, dueAt)))],
    );
  }

  private async releaseDue(): Promise<boolean> {
    const now = this.runtime.now();
    if ((await this.database.query(ANY_DUE, [new Date(now)])).length === 0) return false;
    const due = await this.database.transaction(async (sql) => {
      const notices = await sql.query<Notice>(
        `SELECT ${COLUMNS} FROM notices WHERE due_at <= $1 ORDER BY due_at LIMIT ${BATCH}
         FOR UPDATE SKIP LOCKED`,
        [new Date(now)],
      );
      if (notices.length > 0) await this.release(sql, notices, now);
      return notices;
    });
    for (const channel of this.channels) {
      if (due.some((notice) => notice.channel === channel.name)) channel.wake();
    }
    return due.length === BATCH;
  }

  private async release(sql: Sql, notices: readonly Notice[], now: number): Promise<void> {
    const recipientOf = await this.recipients(sql, notices);
    const timed = (await stillNews(sql, notices)).flatMap(({ notice, deadline }) => {
      const { preferences, channels } = recipientOf(notice.playerId);
      const channel = channels.find(({ name }) => name === notice.channel);
      if (!channel || !preferences[channel.name].types.includes(notice.type)) return [];
      const earliest = Math.max(now, notice.at + channel.delayOf(notice, preferences));
      return { notice, dueAt: afterQuietHours(earliest, deadline, preferences) };
    });
    const kept = new Set(timed.map(({ notice }) => notice));
    await this.drop(
      sql,
      notices.filter((notice) => !kept.has(notice)),
    );
    await this.defer(
      sql,
      timed.filter(({ dueAt }) => dueAt > now),
    );
    const ready = timed.filter(({ dueAt }) => dueAt <= now).map(({ notice }) => notice);
    for (const channel of this.channels) {
      const its = ready.filter((notice) => notice.channel === channel.name);
      if (its.length > 0)
        await channel.deliver(
          sql,
          its.sort((a, b) => a.position - b.position),
        );
    }
  }

  private async recipients(
    sql: Sql,
    subjects: readonly { playerId: string }[],
  ): Promise<(playerId: string) => Recipient> {
    const rows = await sql.query<{ player: string; chosen: Chosen | null; reached: boolean[] }>(
      `SELECT player, ${chosenBy('player')} AS chosen,
         ARRAY[${this.channels.map(({ reaches }) => reaches).join()}]::boolean[] AS reached
       FROM unnest($1::uuid[]) player`,
      [[...new Set(subjects.map(({ playerId }) => playerId))]],
    );
    const found = Object.fromEntries(
      rows.map(({ player, chosen, reached }) => [
        player,
        {
          preferences: withDefaults(chosen),
          channels: this.channels.filter((_, index) => reached[index]),
        },
      ]),
    );
    return (playerId) => found[playerId];
  }
}
