import { HOUR, MINUTE } from '../../src/platform/primitives/duration';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import { isDuel, towardsDuel } from './duel';
import type { Client, TestServer } from './server';
import { cellsOf, FLEET, Table } from './table';

const FATES = [
  'resigned',
  'unclaimed',
  'active',
  'resigned',
  'resigned',
  'challenge',
  'timeout',
  'active',
  'resigned',
  'declined',
  'unplayed',
  'active',
  'withdrawn',
];
const AUDIENCES = [{ rated: true }, {}, { visibility: 'private' }];

/** Games of every kind among a few players, many of them made in the same millisecond. */
export class Archive {
  readonly tables: Table[] = [];
  players: Client[] = [];
  /** Has played nobody. */
  stranger!: Client;
  private readonly random = seededRandom('archive');

  constructor(private readonly server: TestServer) {}

  get callers() {
    return [this.server.anonymous, this.stranger, ...this.players];
  }

  async fill(count: number) {
    const { server } = this;
    for (const name of ['anna', 'Борис', '-dash']) this.players.push(await server.signUp(name));
    this.stranger = await server.signUp('stranger');
    const [anna, boris, dash] = this.players;

    const { table, shooter } = await Table.known(server, { rated: true }, [anna, boris]);
    for (const cell of cellsOf(FLEET)) await table.shoot(shooter, cell).expect(201);
    this.tables.push(table);

    for (let n = 1; n < count; n++) {
      if (n === 20) await this.addDraw([dash, anna]);
      await server.drift(this.pick([0, 0, 1, MINUTE]));
      const ruleset = n % 2 ? 'ladya' : 'battleship';
      await this.add(FATES[n % FATES.length], { ruleset, ...AUDIENCES[n % 3] });
    }
    await dash.put('/v1/me/vacation').expect(200);
    await server.pass(3 * HOUR);
  }

  /** Each game as its creator reads it by id, which involves no search. */
  games() {
    return Promise.all(this.tables.map((table) => table.view()));
  }

  private pick<T>(items: T[]) {
    return randomItem(this.random, items);
  }

  /** Only a duel in Ladya can be drawn, and not every game comes to one. */
  private async addDraw(players: Client[]) {
    let table: Table;
    do {
      table = await Table.start(this.server, { ruleset: 'ladya', rated: true }, players);
      this.tables.push(table);
    } while (!isDuel(await table.play(isDuel, towardsDuel)));
    for (const player of players) await player.post(`${table.path}/draw`).expect(200);
  }

  private async add(fate: string, settings: { ruleset: string; rated?: boolean }) {
    const creator = this.pick(this.players);
    const other = this.pick(this.players.filter((player) => player !== creator));
    const clocks = [{ kind: 'per-move', limit: 'P2D' }, undefined];
    const timeControl =
      fate === 'timeout'
        ? { kind: 'per-move', limit: 'PT2H' }
        : this.pick(settings.rated ? clocks : [...clocks, { kind: 'none' }]);
    const opponent = ['unclaimed', 'withdrawn'].includes(fate) ? undefined : other.name;
    const { body } = await creator
      .post('/v1/games', { ...settings, timeControl, opponent })
      .expect(201);
    const table = new Table(this.server, [creator, other], body.id);
    this.tables.push(table);
    const act = (player: Client, action: string) =>
      player.post(`${table.path}/${action}`).expect(200);

    if (fate === 'unclaimed' || fate === 'challenge') return;
    if (fate === 'withdrawn') return act(creator, 'abort');
    if (fate === 'declined') return act(other, 'decline');
    await act(other, 'join');
    if (fate !== 'unplayed') {
      const plies = this.pick(fate === 'active' ? [0, 1] : [1, 2]);
      await table.play((game) => game.ply >= plies);
    }
    if (fate === 'resigned' || fate === 'unplayed') await act(this.pick(table.players), 'resign');
  }
}

export const queryOf = (filters: object) =>
  new URLSearchParams(
    Object.entries(filters).filter(([, value]) => value !== undefined),
  ).toString();

export function outcomeOf({ result, players }, name: string) {
  if (result === null) return null;
  if (result.winner === null) return 'draw';
  return players[result.winner].name === name ? 'win' : 'loss';
}
