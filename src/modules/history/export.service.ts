import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { LoggedEvent } from '../../engine/events';
import { type EventView, sightOf, viewEvent } from '../../engine/view';
import { Database } from '../../platform/database/database';
import { Authenticator } from '../../platform/http/access.guard';
import { wholeOrBroken } from '../../platform/http/download';
import { Log } from '../../platform/runtime/log';
import { readLogs } from '../../store/log/event-log';
import { loadGames } from '../../store/log/load';
import type { StoredGame } from '../../store/log/stored-game';
import { type GameReply, listedGame } from '../games';
import { csvHeader, csvRow } from './csv';
import { nextCursors, type SearchCursor } from './search-sql';
import type { ExportQuery } from './search.dto';
import { SearchService } from './search.service';

const GAMES_PER_READ = 50;
const CONTENT_TYPES = { ndjson: 'application/x-ndjson', csv: 'text/csv; charset=utf-8' };
const DELIMITERS = { comma: ',', semicolon: ';' } as const;

export interface ExportLine {
  readonly game: GameReply;
  readonly events: readonly EventView[];
}

interface Batch {
  readonly games: readonly StoredGame[];
  readonly logs: readonly LoggedEvent[][];
  /** Where to read on from, unless this is the end. */
  readonly last?: SearchCursor;
}

/** Reads games only as fast as the socket takes them, and holds no connection between reads. */
@Injectable()
export class ExportService {
  constructor(
    private readonly database: Database,
    private readonly searches: SearchService,
    private readonly authenticator: Authenticator,
    private readonly log: Log,
  ) {}

  async send(reply: FastifyReply, query: ExportQuery): Promise<void> {
    const chunks = this.chunks(reply, query);
    // Until something is sent, a failure can still be a problem reply. Later it cuts the connection.
    const first = await chunks.next();
    const rest = Readable.from(wholeOrBroken(resumed(first, chunks), reply.raw), {
      objectMode: false,
    });
    rest.on('error', (error) =>
      this.log.error('An export failed', error, { requestId: reply.request.id }),
    );
    void reply
      .type(CONTENT_TYPES[query.format])
      .header('content-disposition', `attachment; filename="flotilla-games.${query.format}"`)
      .send(rest);
  }

  private async *chunks({ request }: FastifyReply, query: ExportQuery): AsyncGenerator<string> {
    const { caller, method } = request;
    const reader = caller?.playerId ?? null;
    const search = await this.searches.prepare(reader, query);
    const read = async (after?: SearchCursor): Promise<Batch> => {
      if (caller) await this.authenticator.confirm(caller);
      const cursors = await nextCursors(this.database, search, after, GAMES_PER_READ);
      const games = await loadGames(
        this.database,
        cursors.map((cursor) => cursor.id),
      );
      const logged = query.format === 'csv' ? [] : games.map(({ game }) => game);
      return {
        games,
        logs: await readLogs(this.database, logged),
        last: cursors[GAMES_PER_READ - 1],
      };
    };

    let reading: Promise<Batch> | undefined = read();
    await reading;
    if (query.format === 'csv') yield csvHeader(DELIMITERS[query.delimiter]);
    while (reading) {
      const batch: Batch = await reading;
      // The database reads one batch ahead. If that fails, it is thrown when its turn comes.
      reading = batch.last && method !== 'HEAD' ? read(batch.last) : undefined;
      reading?.catch(() => undefined);
      for (const [index, stored] of batch.games.entries()) {
        yield line(stored, batch.logs[index], reader, query);
      }
    }
  }
}

function line(
  stored: StoredGame,
  log: readonly LoggedEvent[],
  reader: string | null,
  { format, delimiter, include }: ExportQuery,
): string {
  const sight = sightOf(stored.game, reader);
  const game = listedGame(stored, sight, include);
  if (format === 'csv') return csvRow(game, DELIMITERS[delimiter]);
  const events = log.map((event) => viewEvent(stored.game, event, sight));
  return `${JSON.stringify({ game, events })}\n`;
}

async function* resumed<T>(first: IteratorResult<T>, rest: AsyncGenerator<T>): AsyncGenerator<T> {
  if (!first.done) yield first.value;
  yield* rest;
}
