import { randomItem } from '../../src/platform/primitives/random';
import type { Client, TestServer } from './server';

/** A game and its two players, driven through the API. */
export class Table {
  constructor(
    readonly server: TestServer,
    readonly players: Client[],
    readonly id: string,
  ) {}

  /** Creates a challenge and joins it. The players are new unless given. */
  static async start(server: TestServer, settings: object, players?: Client[]) {
    const [creator, joiner] = players ?? [await server.signUp(), await server.signUp()];
    const { body } = await creator
      .post('/v1/games', { opponent: joiner.name, ...settings })
      .expect(201);
    await joiner.post(`/v1/games/${body.id}/join`).expect(200);
    return new Table(server, [creator, joiner], body.id);
  }

  /** A Battleship game with both fleets placed: at random, unless grids are given. */
  static async shooting(server: TestServer, settings = {}, players?: Client[], grids?: string[][]) {
    const table = await Table.start(server, { ruleset: 'battleship', ...settings }, players);
    for (const seat of [0, 1]) {
      const fleet = grids ? { grid: grids[seat] } : { random: true };
      await table.move(seat, { type: 'place-fleet', ...fleet }).expect(201);
    }
    return table;
  }

  /** Both seats hold `FLEET`, so the shooter hits in rows 1, 3 and 5 and misses below them. */
  static async known(server: TestServer, settings = {}, players?: Client[]) {
    const table = await Table.shooting(server, settings, players, [FLEET, FLEET]);
    const shooter = await table.toMove();
    return { table, shooter, waiter: 1 - shooter };
  }

  get path() {
    return `/v1/games/${this.id}`;
  }

  /** The same game and players, on another node. */
  at(node: TestServer) {
    const players = this.players.map((player) => player.at(node));
    return new Table(node, players, this.id);
  }

  async view(seat = 0, query = '') {
    return (await this.players[seat].get(this.path + query).expect(200)).body;
  }

  async toMove(): Promise<number> {
    return (await this.view()).toMove[0];
  }

  move(seat: number, move: object, headers?: Record<string, string>) {
    return this.players[seat].post(`${this.path}/moves`, move, headers);
  }

  shoot(seat: number, cell: string, headers?: Record<string, string>) {
    return this.move(seat, { type: 'shot', cell }, headers);
  }

  /** Plays until the game is over or `until` holds, at random by default, and returns the game. */
  async play(
    until: (game) => boolean = () => false,
    choose = (moves, _game) => randomItem<object>(this.server.runtime.random, moves),
  ) {
    let game = await this.view();
    while (game.status === 'active' && !until(game)) {
      const [seat] = game.toMove;
      const { legalMoves } = await this.view(seat, '?include=legalMoves');
      game = (await this.move(seat, choose(legalMoves, game)).expect(201)).body.game;
    }
    return game;
  }

  events(reader = this.players[0]) {
    return everyItem(reader, `${this.path}/events?limit=200`);
  }
}

/** Follows `next` to the end of a list. `path` must have a query string. */
export async function everyItem(reader: Client, path: string) {
  const items = [];
  for (let cursor = ''; ;) {
    const { body } = await reader.get(path + cursor).expect(200);
    items.push(...body.items);
    if (body.next === null) return items;
    cursor = `&cursor=${body.next}`;
  }
}

export const FLEET = [
  'SSSS.SSS..',
  '..........',
  'SSS.SS.SS.',
  '..........',
  'SS.S.S.S.S',
  '..........',
  '..........',
  '..........',
  '..........',
  '..........',
];

/** The cells of a grid that hold this mark, row by row. */
export const cellsOf = (grid: string[], mark = 'S') =>
  grid.flatMap((row, y) =>
    [...row].flatMap((held, x) => (held === mark ? [`${'ABCDEFGHIJ'[x]}${y + 1}`] : [])),
  );
