import { Signals } from '../../src/platform/database/signals';
import { SECOND } from '../../src/platform/primitives/duration';
import { firstModerator, member, setRole, suspend } from '../support/moderator';
import { outcomes, refused } from '../support/problem';
import { type Client, PASSWORD, useServer } from '../support/server';
import { Table } from '../support/table';
import { until } from '../support/until';

const server = useServer();
const other = server.useAnotherNode();

let vera: Client;
beforeAll(async () => (vera = await firstModerator(server, 'vera')));
afterEach(() => jest.restoreAllMocks());

const loseSignals = () => jest.spyOn(server.app.get(Signals), 'announce').mockImplementation();

/** Holds two requests at a table until both wait, so that neither has seen the other's outcome. */
async function race(table: string, calls: () => PromiseLike<any>[]) {
  const waiting = `
    SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  const { ends } = await server.database.transaction(async (sql) => {
    await sql.query(`LOCK TABLE ${table}`);
    const ends = outcomes(calls());
    await until(async () => (await server.database.query(waiting)).length >= 2);
    return { ends };
  });
  return ends;
}

describe('a suspension', () => {
  it('takes hold on another node while time stands still', async () => {
    const player = (await server.signUp()).at(other);
    await player.delete('/v1/me/vacation').expect(200);
    await suspend(vera, player).expect(200);
    await until(async () => (await player.delete('/v1/me/vacation')).status !== 200);
    await refused(player.delete('/v1/me/vacation'), 403, 'suspended');
  });

  it('stops games and messages at once, and the rest within 2 s, if its signal is lost', async () => {
    const table = (await Table.start(server, { ruleset: 'ladya' })).at(other);
    const [player, opponent] = table.players;
    const offer = (await opponent.post('/v1/games', { ruleset: 'ladya' }).expect(201)).body;
    await player.get('/v1/me').expect(200);
    loseSignals();
    await suspend(vera, player).expect(200);
    await refused(player.post('/v1/games', { ruleset: 'ladya' }), 403, 'suspended');
    await refused(player.post(`/v1/games/${offer.id}/join`), 403, 'suspended');
    await refused(player.post(`${table.path}/messages`, { text: 'Hm' }), 403, 'suspended');
    await server.drift(2 * SECOND);
    await refused(player.delete('/v1/me/vacation'), 403, 'suspended');
  });
});

it('another node shows a new name, and refuses a former moderator, with no signal', async () => {
  const { table, shooter } = await Table.known(server);
  const there = table.at(other);
  const [player] = there.players;
  await setRole(vera, player, 'moderator').expect(200);
  await there.shoot(shooter, 'A1').expect(201);
  await player.get('/v1/moderation/log').expect(200);
  loseSignals();
  await setRole(vera, player, 'player').expect(200);
  await vera.put(member(player, 'name'), { name: 'матрос' }).expect(200);
  await refused(player.get('/v1/moderation/log'), 403, 'forbidden');
  expect((await there.shoot(shooter, 'B1').expect(201)).body.game.players[0].name).toBe('матрос');
});

it("gives an invitation's last use to one of two nodes", async () => {
  const { code } = (await vera.post('/v1/moderation/invitations').expect(201)).body;
  const signUp = ({ anonymous }, name) =>
    anonymous.post('/v1/players', { name, password: PASSWORD, invitation: code });
  const ends = await race('tokens', () => [signUp(server, 'anna'), signUp(other, 'boris')]);
  expect(ends).toEqual(['201', 'forbidden']);
});

it('keeps one of two moderators who step down at once', async () => {
  const second = (await server.signUp()).at(other);
  await setRole(vera, second, 'moderator').expect(200);
  const stepDown = () => [vera, second].map((each) => setRole(each, each, 'player'));
  expect(await race('moderation_log', stepDown)).toEqual(['200', 'last-moderator']);
});
