import { refused } from '../support/problem';
import { races } from '../support/races';
import { useServer } from '../support/server';
import { Table } from '../support/table';

const server = useServer();

describe('on two nodes', () => {
  const other = server.useAnotherNode();

  races(server, other);

  it('neither acts on what it remembers of a game that the other has changed', async () => {
    const { table, shooter, waiter } = await Table.known(server);
    const there = table.at(other);
    await there.shoot(shooter, 'J10').expect(201);
    await refused(table.shoot(shooter, 'A1'), 409, 'not-your-turn');
    await table.shoot(waiter, 'J10').expect(201);
    await there.shoot(shooter, 'A1').expect(201);
    await table.players[waiter].post(`${table.path}/resign`).expect(200);
    await refused(there.shoot(shooter, 'B1'), 409, 'wrong-status');
  });
});
