import { readExport } from '../../src/tools/verify/read-export';
import { verifyGame } from '../../src/tools/verify/verify-game';
import { useServer } from '../support/server';
import { Table } from '../support/table';

const server = useServer();

it("passes a real server's export", async () => {
  for (const ruleset of ['battleship', 'ladya']) {
    const table = await Table.start(server, { ruleset, rated: true, entropy: 'tide-7' });
    const [anna] = table.players;
    await table.play((game) => game.ply === 4);
    await anna.put('/v1/me/vacation').expect(200);
    server.runtime.time += 1234;
    await anna.delete('/v1/me/vacation').expect(200);
    await anna.post(`${table.path}/resign`).expect(200);
  }
  await Table.shooting(server);

  const { body } = await fetch(`${server.url}/v1/games/export?include=state`);
  const verdicts = [];
  for await (const game of readExport(body)) verdicts.push(verifyGame(game));
  expect(verdicts.map((verdict) => verdict.detail ?? verdict.kind).sort()).toEqual([
    'passed',
    'passed',
    'skipped',
  ]);
});
