import { setImmediate as nextLoop } from 'node:timers/promises';
import { sightOf } from '../../engine/view';
import type { Sql } from '../../platform/database/database';
import { type LogText, parseLog, readLogs } from '../../store/log/event-log';
import { loadGames } from '../../store/log/load';
import type { StoredGame } from '../../store/log/stored-game';
import type { Layout, LogPart } from './export-layout';
import { nextCursors, type Search, type SearchCursor } from './search-sql';

/** The most events that one query reads, and that are written without a break. */
const EVENTS_PER_READ = 1000;

/** No event's text exceeds a few hundred bytes, so this bounds a batch's bytes too. */
export interface BatchSize {
  readonly games: number;
  readonly events: number;
}

type Span = Pick<LogPart, 'stored' | 'after' | 'upTo'>;

/** Makes an export's bytes a batch at a time. A long game is spread over several batches. */
export class ExportReader {
  /** Games that are loaded and not yet written whole. */
  private games: StoredGame[] = [];
  /** How many events of the first of them are written. */
  private written = 0;
  private cursor: SearchCursor | undefined;
  private foundAll = false;

  constructor(
    private readonly search: Search,
    private readonly playerId: string | null,
    private readonly layout: Layout,
  ) {}

  get done(): boolean {
    return this.foundAll && this.games.length === 0;
  }

  /** `sql` must show all that the last batch's did. */
  async next(sql: Sql, size: BatchSize): Promise<Buffer> {
    if (this.games.length === 0) await this.findGames(sql, size.games);
    let writing: Promise<unknown> | undefined;
    for (let left = size.events; left > 0 && this.games.length > 0; left -= EVENTS_PER_READ) {
      const spans = this.takeSpans(Math.min(left, EVENTS_PER_READ));
      const [logs] = await Promise.all([this.readLogs(sql, spans), writing]);
      // Put off until the next query is sent, so that the database works meanwhile.
      writing = nextLoop().then(() =>
        spans.forEach((span, index) => this.write(span, logs[index])),
      );
    }
    await writing;
    return this.layout.take(this.done);
  }

  private async findGames(sql: Sql, count: number): Promise<void> {
    const cursors = await nextCursors(sql, this.search, this.cursor, count);
    this.games = await loadGames(
      sql,
      cursors.map((cursor) => cursor.id),
    );
    this.cursor = cursors.at(-1);
    this.foundAll = cursors.length < count;
  }

  /** As many whole logs as fit in `room` events, or else a part of one. */
  private takeSpans(room: number): Span[] {
    const { events } = this.layout;
    if (!events || events.limit) {
      return this.games
        .splice(0)
        .map((stored) => ({ stored, after: 0, upTo: stored.game.version }));
    }
    const spans: Span[] = [];
    while (this.games.length > 0) {
      const [stored] = this.games;
      const after = this.written;
      const rest = stored.game.version - after;
      if (rest > room) {
        if (spans.length === 0) spans.push({ stored, after, upTo: (this.written += room) });
        break;
      }
      spans.push({ stored, after, upTo: stored.game.version });
      room -= rest;
      this.games.shift();
      this.written = 0;
    }
    return spans;
  }

  private async readLogs(sql: Sql, spans: readonly Span[]): Promise<LogText[]> {
    const { events } = this.layout;
    if (!events) return spans.map(() => '');
    const ranges = spans.map(({ stored, after, upTo }) => ({
      id: stored.game.id,
      after,
      version: upTo,
    }));
    return readLogs(sql, ranges, events);
  }

  private write(span: Span, log: LogText): void {
    this.layout.write({
      ...span,
      log: parseLog(log),
      sight: sightOf(span.stored.game, this.playerId),
    });
  }
}
