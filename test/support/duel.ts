import type { Client, TestServer } from './server';
import { Table } from './table';

// A duel is Ladya with one sailor each, the only position that may be drawn.

export const isDuel = ({ state }) =>
  state.sailors
    .map(({ seat }) => seat)
    .sort()
    .join() === '0,1';

/** For `Table.play`: captures when it can, but never the last sailor if it has a choice. */
export function towardsDuel(moves, game) {
  const enemies = game.state.sailors.filter((sailor) => sailor.seat !== game.toMove[0]);
  const captures = ({ steps }) =>
    steps.filter(({ to }) => enemies.some(({ hole }) => hole === to)).length;
  const worth = (move) => (captures(move) === enemies.length ? -1 : captures(move));
  return moves.toSorted((a, b) => worth(b) - worth(a))[0];
}

/** Plays new games until one comes to a duel. */
export async function startDuel(server: TestServer, settings = {}, players?: Client[]) {
  for (;;) {
    const table = await Table.start(server, { ruleset: 'ladya', ...settings }, players);
    if (isDuel(await table.play(isDuel, towardsDuel))) return table;
  }
}

/** Ladya games in which a draw may be offered. One takes long to reach, so it is used while it lasts. */
export class Duels {
  private readonly tables: Record<string, Table> = {};

  constructor(private readonly server: TestServer) {}

  /** One sailor against one, at a ply in which no one has offered yet. */
  async next(players: Client[], visibility = 'public') {
    const table = this.tables[visibility];
    if (table) {
      const { ply, drawOffer } = await table.view();
      if (drawOffer !== null) await players[0].delete(`${table.path}/draw`).expect(200);
      const { status } = await table.play((game) => game.ply > ply, towardsDuel);
      if (status === 'active') return table;
    }
    return (this.tables[visibility] = await startDuel(this.server, { visibility }, players));
  }
}
