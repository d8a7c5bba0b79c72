import { BotWorkerPool } from '../../src/modules/bots/bot-worker-pool';
import { SECOND } from '../../src/platform/primitives/duration';
import { Scheduler } from '../../src/platform/scheduler/scheduler';
import { playOn } from '../support/play-on';
import { useServer } from '../support/server';
import { Table } from '../support/table';

const server = useServer();

describe('with two nodes', () => {
  test('a bot moves once, even when a slow node outlasts its lease', async () => {
    const workers = server.app.get(BotWorkerPool);
    const player = await server.signUp();
    const game = { ruleset: 'battleship', opponent: 'bot-medium' };
    const { body } = await player.post('/v1/games', game).expect(201);
    const table = new Table(server, [player], body.id);
    await playOn(table, (game) => game.ply > 0 && game.toMove[0] === 0);
    await server.pass();

    const think = workers.run.bind(workers);
    let release;
    const asked = new Promise<void>((resolve) =>
      jest.spyOn(workers, 'run').mockImplementationOnce(async (request) => {
        await new Promise((resume) => ((release = resume), resolve()));
        return think(request);
      }),
    );
    await playOn(table, (game) => game.toMove[0] === 1);
    await asked;
    const other = await server.anotherNode();
    await server.drift(10 * SECOND);
    await other.app.get(Scheduler).runAll();
    const played = await table.view();
    expect(played.toMove).toEqual([0]);

    release();
    await server.pass();
    await other.close();
    expect((await table.view()).version).toBe(played.version);
  });
});
