import { setImmediate as nextLoop } from 'node:timers/promises';
import type { LoggedEvent } from '../../engine/events';
import { sightOf, viewEvent } from '../../engine/view';
import type { Sql } from '../../platform/database/database';
import { readLogs } from '../../store/log/event-log';
import { loadGames } from '../../store/log/load';
import type { StoredGame } from '../../store/log/stored-game';
import { listedGame } from '../games';
import { csvHeader, csvRow } from './csv';
import { nextCursors, type Search, type SearchCursor } from './search-sql';
import type { ExportQuery } from './search.dto';

const DELIMITERS = { comma: ',', semicolon: ';' } as const;
/** The most events that one query reads, and that are turned into text without a break. */
const EVENTS_PER_READ = 1000;

/** No event's text exceeds a few hundred bytes, so this bounds a batch's bytes too. */
export interface BatchSize {
  readonly games: number;
  readonly events: number;
}

/** The events of one game that follow `after`, up to `upTo`. */
interface LogPart {
  readonly stored: StoredGame;
  readonly after: number;
  readonly upTo: number;
}

/** Makes an export's text a batch at a time. A long game's line is spread over several batches. */
export class ExportReader {
  /** Games that are loaded and not yet written whole. */
  private games: StoredGame[] = [];
  /** How many events of the first of them are written. */
  private written = 0;
  private cursor: SearchCursor | undefined;
  private foundAll = false;

  constructor(
    private readonly sql: Sql,
    private readonly search: Search,
    private readonly playerId: string | null,
    private readonly query: ExportQuery,
  ) {}

  get header(): string {
    return this.query.format === 'csv' ? csvHeader(DELIMITERS[this.query.delimiter]) : '';
  }

  get done(): boolean {
    return this.foundAll && this.games.length === 0;
  }

  async next(size: BatchSize): Promise<Buffer> {
    if (this.games.length === 0) await this.findGames(size.games);
    return this.query.format === 'csv' ? this.csvRows() : this.jsonLines(size.events);
  }

  private async findGames(count: number): Promise<void> {
    const cursors = await nextCursors(this.sql, this.search, this.cursor, count);
    this.games = await loadGames(
      this.sql,
      cursors.map((cursor) => cursor.id),
    );
    this.cursor = cursors.at(-1);
    this.foundAll = cursors.length < count;
  }

  private csvRows(): Buffer {
    const { include, delimiter } = this.query;
    const rows = this.games.splice(0).map((stored) => {
      const game = listedGame(stored, sightOf(stored.game, this.playerId), include);
      return csvRow(game, DELIMITERS[delimiter]);
    });
    return Buffer.from(rows.join(''));
  }

  private async jsonLines(events: number): Promise<Buffer> {
    const texts: Buffer[] = [];
    let writing: Promise<unknown> | undefined;
    for (let left = events; left > 0 && this.games.length > 0; left -= EVENTS_PER_READ) {
      const parts = this.takeParts(Math.min(left, EVENTS_PER_READ));
      const ranges = parts.map(({ stored, after, upTo }) => ({
        id: stored.game.id,
        after,
        version: upTo,
      }));
      const [logs] = await Promise.all([readLogs(this.sql, ranges), writing]);
      // Put off until the next query is sent, so that the database works meanwhile.
      writing = nextLoop().then(() =>
        texts.push(...parts.map((part, index) => Buffer.from(this.json(part, logs[index])))),
      );
    }
    await writing;
    return Buffer.concat(texts);
  }

  /** As many whole logs as fit in `room` events, or else a part of one. */
  private takeParts(room: number): LogPart[] {
    const parts: LogPart[] = [];
    while (this.games.length > 0) {
      const [stored] = this.games;
      const after = this.written;
      const rest = stored.game.version - after;
      if (rest > room) {
        if (parts.length === 0) parts.push({ stored, after, upTo: (this.written += room) });
        break;
      }
      parts.push({ stored, after, upTo: stored.game.version });
      room -= rest;
      this.games.shift();
      this.written = 0;
    }
    return parts;
  }

  /** A game's parts add up to its `ExportLine`. */
  private json({ stored, after, upTo }: LogPart, log: readonly LoggedEvent[]): string {
    const { game } = stored;
    const sight = sightOf(game, this.playerId);
    const start =
      after === 0
        ? `{"game":${JSON.stringify(listedGame(stored, sight, this.query.include))},"events":[`
        : ',';
    const events = JSON.stringify(log.map((event) => viewEvent(game, event, sight))).slice(1, -1);
    return start + events + (upTo === game.version ? ']}\n' : '');
  }
}
