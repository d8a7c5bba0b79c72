import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../database/database';
import { type EventView, sightOf, viewEvent } from '../engine/view';
import { type GameReply, listedGame } from '../games/game-reply';
import { Authenticator } from '../http/access.guard';
import { Log } from '../log';
import { readLogs } from '../store/event-log';
import { loadGames } from '../store/load';
import type { StoredGame } from '../store/stored-game';
import { csvHeader, csvRow } from './csv';
import { nextPlaces, type Place } from './search-sql';
import type { ExportQuery } from './search.dto';
import { SearchService } from './search.service';

const GAMES_PER_READ = 50;
const CONTENT_TYPES = { ndjson: 'application/x-ndjson', csv: 'text/csv; charset=utf-8' };
const DELIMITERS = { comma: ',', semicolon: ';' } as const;

export interface ExportLine {
  readonly game: GameReply;
  readonly events: readonly EventView[];
}

/** Reads the next games only when the socket has taken the last, and holds no connection between. */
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
    const rest = Readable.from(resumed(first, chunks), { objectMode: false });
    rest.on('error', (error) =>
      this.log.error('An export failed', error, { requestId: reply.request.id }),
    );
    void reply
      .type(CONTENT_TYPES[query.format])
      .header('content-disposition', `attachment; filename="flotilla-games.${query.format}"`)
      .send(rest);
  }

  private async *chunks({ request }: FastifyReply, query: ExportQuery): AsyncGenerator<string> {
    const reader = request.caller?.playerId ?? null;
    const search = await this.searches.prepare(reader, query);
    let header = query.format === 'csv' ? csvHeader(DELIMITERS[query.delimiter]) : '';
    let places: Place[] = [];
    do {
      if (request.caller) await this.authenticator.confirm(request.caller);
      places = await nextPlaces(this.database, search, places.at(-1), GAMES_PER_READ);
      const games = await loadGames(
        this.database,
        places.map((place) => place.id),
      );
      yield header + (await this.lines(games, reader, query)).join('');
      header = '';
    } while (places.length === GAMES_PER_READ && request.method !== 'HEAD');
  }

  private async lines(
    games: readonly StoredGame[],
    reader: string | null,
    { format, delimiter, include }: ExportQuery,
  ): Promise<string[]> {
    const logs =
      format === 'csv'
        ? []
        : await readLogs(
            this.database,
            games.map(({ game }) => game),
          );
    return games.map((stored, index) => {
      const sight = sightOf(stored.game, reader);
      const game = listedGame(stored, sight, include);
      if (format === 'csv') return csvRow(game, DELIMITERS[delimiter]);
      const events = logs[index].map((event) => viewEvent(stored.game, event, sight));
      return `${JSON.stringify({ game, events } satisfies ExportLine)}\n`;
    });
  }
}

async function* resumed<T>(first: IteratorResult<T>, rest: AsyncGenerator<T>): AsyncGenerator<T> {
  if (!first.done) yield first.value;
  yield* rest;
}
