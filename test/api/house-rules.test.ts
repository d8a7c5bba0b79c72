import { verifyGame } from '../../src/tools/verify/verify-game';
import { exported } from '../support/export';
import { refused, refusedFor } from '../support/problem';
import { useServer } from '../support/server';
import { Table } from '../support/table';

const server = useServer();
const houseRules = { wakeStep: false };

it('refuses house rules that do not fit, and names them', async () => {
  const player = await server.signUp();
  const create = (ruleset, houseRules, rated = false) =>
    player.post('/v1/games', { ruleset, houseRules, rated });

  await refusedFor(create('ladya', { reef: true }), '/houseRules/reef');
  await refusedFor(create('ladya', { wakeStep: 'false' }), '/houseRules/wakeStep');
  await refusedFor(create('battleship', { wakeStep: true }), '/houseRules/wakeStep');
  await refusedFor(create('ladya', [houseRules]), '/houseRules');
  const rated = await refused(create('ladya', houseRules, true), 400, 'invalid-request');
  expect(rated.detail).toContain('"houseRules"');

  for (const defaults of [{ wakeStep: true }, { wakeStep: null }, {}, undefined]) {
    const { body } = await create('ladya', defaults, true).expect(201);
    expect(body).toMatchObject({
      rulesVersion: 1,
      houseRules: { wakeStep: true },
      abortable: true,
      drawable: false,
    });
  }
  expect((await create('battleship', {}).expect(201)).body.houseRules).toEqual({});
});

it('holds a bot, standing orders, the boards, the export and a rematch to them', async () => {
  const player = await server.signUp();
  const { body } = await player
    .post('/v1/games', { ruleset: 'ladya', opponent: 'bot-hard', houseRules })
    .expect(201);
  const table = new Table(server, [player], body.id);
  await player.put(`${table.path}/orders`, { playForced: true }).expect(200);
  for (let after = '0'; ;) {
    const game = await table.view(0, '?include=legalMoves');
    if (game.ply >= 12) break;
    if (game.legalMoves.length > 0) await table.move(0, game.legalMoves.at(-1)).expect(201);
    else after = (await player.get(`/v1/me/feed?wait=PT60S&limit=200&after=${after}`)).body.next;
  }
  expect(await table.view()).toMatchObject({ houseRules, abortable: false });
  await player.post(`${table.path}/resign`).expect(200);

  const [line] = await exported(player, `player=${player.name}`);
  expect(line.game).toMatchObject({ rulesVersion: 1, houseRules });
  expect(verifyGame(line)).toEqual({ kind: 'passed' });
  // Each first sail is forced: the orders made seat 0's, and the bot seat 1's.
  for (const seat of [0, 1]) {
    const { dice, steps } = line.events.find(
      (event) => event.type === 'sailed' && event.seat === seat,
    );
    const other = Math.max(...dice.map((face) => ['A', 'II', 'III', 'IV'].indexOf(face) + 1));
    expect(steps).toMatchObject([{ woke: true, to: `m${other}` }]);
  }

  for (const page of ['board.txt', 'board.svg', 'transcript']) {
    const read = async (lang) =>
      (await fetch(`${server.url}${table.path}/${page}?lang=${lang}`)).text();
    expect(await read('en')).toContain('House rule: an A only wakes');
    expect(await read('ru')).toContain('Особое правило: A только будит');
  }
  expect((await player.post(`${table.path}/rematch`).expect(201)).body.houseRules).toEqual(
    houseRules,
  );
});

it('says so when a stored game needs rules that this server lacks', async () => {
  const player = await server.signUp();
  const { body } = await player.post('/v1/games', { ruleset: 'ladya' }).expect(201);
  await server.database.query(
    `UPDATE snapshots SET game = jsonb_set(game::jsonb, '{rulesVersion}', '7') WHERE game_id = $1`,
    [body.id],
  );
  await server.tamper(
    `UPDATE events SET data = jsonb_set(data::jsonb, '{rulesVersion}', '7') WHERE game_id = $1`,
    [body.id],
  );
  const { detail } = await refused(player.get(`/v1/games/${body.id}`), 500, 'internal-error');
  expect(detail).toMatch(/needs a newer server.*version 7 of the rules of Ladya/);
});
