import { isDuel, towardsDuel } from './duel';
import type { Client, TestServer } from './server';
import { Table } from './table';

/** Ladya games in which a draw may be offered. One takes long to reach, so it is used while it lasts. */
export class Duels {
  private readonly tables: Record<string, Table> = {};

  constructor(private readonly server: TestServer) {}

  /** One sailor against one, at a ply in which no one has offered yet. */
  async next(players: Client[], visibility = 'public') {
    let table = this.tables[visibility];
    if (table) {
      const { ply, drawOffer } = await table.view();
      if (drawOffer !== null) await players[0].delete(`${table.path}/draw`).expect(200);
      const { status } = await table.play((game) => game.ply > ply, towardsDuel);
      if (status === 'active') return table;
    }
    do table = await Table.start(this.server, { ruleset: 'ladya', visibility }, players);
    while (!isDuel(await table.play(isDuel, towardsDuel)));
    return (this.tables[visibility] = table);
  }
}
