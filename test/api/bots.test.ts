import { BotWorkerPool } from '../../src/modules/bots/bot-worker-pool';
import { SECOND } from '../../src/platform/primitives/duration';
import { GameStore } from '../../src/store/write/game-store';
import { verifyGame } from '../../src/tools/verify/verify-game';
import { isDuel } from '../support/duel';
import { exported } from '../support/export';
import { playOn } from '../support/play-on';
import { refusedFor } from '../support/problem';
import { useServer } from '../support/server';
import { Table } from '../support/table';

const server = useServer();
afterEach(() => jest.restoreAllMocks());

async function against(opponent: string, ruleset: string) {
  const player = await server.signUp();
  const { body } = await player.post('/v1/games', { ruleset, opponent }).expect(201);
  return { player, created: body, table: new Table(server, [player], body.id) };
}

const movesOfBot = async (table: Table) =>
  (await table.events()).filter(({ type, seat }) => type === 'fleet-placed' && seat === 1);

test.each([
  ['bot-easy', 'ladya'],
  ['BOT-Hard', 'battleship'],
])('%s starts %s at once, plays it out honestly, and accepts a rematch', async (name, ruleset) => {
  const { player, created, table } = await against(name, ruleset);
  expect(created).toMatchObject({
    status: 'active',
    challenged: null,
    players: [{ bot: false }, { name: name.toLowerCase(), bot: true }],
  });
  await playOn(table);
  const [line] = await exported(player, `player=${player.name}`);
  expect(verifyGame(line)).toEqual({ kind: 'passed' });

  const rematch = await player.post(`${table.path}/rematch`).expect(201);
  expect(rematch.body).toMatchObject({ status: 'active', rematchOf: table.id });
  await player.post(`/v1/games/${rematch.body.id}/resign`).expect(200);
  expect(
    await server.database.query('SELECT FROM feeds WHERE player_id = $1', [created.players[1].id]),
  ).toEqual([]);
});

test('a bot cannot be played for a rating, or signed in as', async () => {
  const player = await server.signUp();
  await refusedFor(
    player.post('/v1/games', { ruleset: 'ladya', opponent: 'bot-easy', rated: true }),
    '/rated',
  );
  await server.signIn('bot-easy', { password: '' }).expect(401);
});

test("a bot is sent its own seat's view and nothing else", async () => {
  const ask = jest.spyOn(server.app.get(BotWorkerPool), 'run');
  const { table } = await against('bot-medium', 'battleship');
  await playOn(table, (game) => game.ply > 5 && game.toMove[0] === 0);
  const [request] = ask.mock.lastCall!;
  expect(Object.keys(request).sort()).toEqual([
    'chance',
    'drawOffered',
    'level',
    'seat',
    'terms',
    'view',
  ]);
  expect(request.terms).toEqual({ rulesVersion: 1, houseRules: {} });
  expect(request.view).toMatchObject({
    boards: [
      { ships: null, grid: expect.not.arrayContaining([expect.stringContaining('S')]) },
      { placed: true },
    ],
  });
});

/** A game in which each side has one sailor, and the player is to move. */
async function duelWith(sailor: string) {
  const { player, table } = await against('bot-hard', 'ladya');
  await playOn(table, (game) => game.ply > 2 && game.toMove[0] === 0);
  // Leaves each side one sailor: a bot does not let a game come to that on request.
  await server.tamper(
    `UPDATE snapshots SET game = jsonb_set(jsonb_set($2::jsonb, '{position,board}', $3), '{version}', to_jsonb($4::int)), seq = $4
     WHERE game_id = $1`,
    [
      table.id,
      JSON.stringify((await server.app.get(GameStore).load(table.id))!.game),
      JSON.stringify([`...........${sailor}`, '.............', '...........O'].join('')),
      (await table.view()).version,
    ],
  );
  expect(isDuel(await table.view())).toBe(true);
  return { player, table };
}

test.each([
  ['accepts', 'X', { type: 'game-finished', reason: 'agreement' }],
  ['declines', 'x', { type: 'draw-declined', seat: 1 }],
])('a bot %s a draw when your last sailor is %s', async (_, sailor, answer) => {
  const { player, table } = await duelWith(sailor);
  await player.post(`${table.path}/draw`).expect(200);
  await server.pass();
  expect((await table.events()).at(-1)).toMatchObject(answer);
});

test('a bot does nothing about an offer that was withdrawn while it thought', async () => {
  const { player, table } = await duelWith('X');
  const workers = server.app.get(BotWorkerPool);
  const think = workers.run.bind(workers);
  jest.spyOn(workers, 'run').mockImplementationOnce(async (request) => {
    await player.delete(`${table.path}/draw`).expect(200);
    return think(request);
  });
  await player.post(`${table.path}/draw`).expect(200);
  await server.pass();
  expect((await table.events()).at(-1)).toMatchObject({ type: 'draw-withdrawn', seat: 0 });
  expect(server.logLines.join()).not.toContain('A bot could not move');
});

test('bots serve players in turn, however many games one of them has', async () => {
  const ask = jest.spyOn(server.app.get(BotWorkerPool), 'run').mockRejectedValue(new Error('Busy'));
  const [greedy, modest] = [await server.signUp(), await server.signUp()];
  const owners = new Map<string, string>();
  for (const player of [...Array(12).fill(greedy), modest, modest]) {
    const game = { ruleset: 'battleship', opponent: 'bot-easy' };
    owners.set((await player.post('/v1/games', game).expect(201)).body.id, player.name);
    await server.pass(1);
  }
  ask.mockRestore();
  const load = jest.spyOn(server.app.get(GameStore), 'load');
  await server.pass(10 * SECOND);
  const served = [...new Set(load.mock.calls.map(([id]) => id))].map((id) => owners.get(id));
  expect(served).toHaveLength(14);
  expect(served.slice(0, 4).filter((name) => name === modest.name)).toHaveLength(2);
});

test('a turn that a node took on and lost is played after a restart', async () => {
  jest.spyOn(server.app.get(BotWorkerPool), 'run').mockRejectedValue(new Error('The thread died'));
  const { table } = await against('bot-easy', 'battleship');
  await server.pass();
  await server.restart();
  await server.pass(9 * SECOND);
  expect(await movesOfBot(table)).toHaveLength(0);
  await server.pass(SECOND);
  expect(await movesOfBot(table)).toHaveLength(1);
});
