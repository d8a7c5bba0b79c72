// Tests that carry on with the club of scripts/freeze/club.js, for the releases that have one.
import { OAuthApp } from '../support/oauth-app';
import { refused } from '../support/problem';
import { Client, type TestServer } from '../support/server';
import { until } from '../support/until';
import type { Outside } from './outside';

/** Codes and grants expire, so these must run before time passes. */
export function testClubAccess(server: TestServer, { club, tokens, password }) {
  test('an invitation, a mailed code and a password link each work for their last time', async () => {
    const uses = [
      ['/v1/players', { name: 'newcomer', password, invitation: club.invitation }],
      ['/v1/email-confirmations', { code: club.confirmationCode }],
      ['/v1/password-resets/complete', { code: club.resetCode, password }],
    ] as const;
    for (const [path, body] of uses) {
      expect(await server.anonymous.post(path, body)).toMatchObject({ ok: true });
      expect(await server.anonymous.post(path, body)).toMatchObject({ clientError: true });
    }
  });

  test('a suspension holds', () =>
    refused(
      new Client(server, tokens.ilya).post('/v1/games', { ruleset: 'ladya' }),
      403,
      'suspended',
    ));

  test('an app collects a grant with its secret', async () => {
    const { clientId, clientSecret, deviceCode } = club.app;
    const app = new OAuthApp(server, clientId, clientSecret);
    const { body } = await app.poll({ device_code: deviceCode }).expect(200);
    const me = await new Client(server, body.access_token).get('/v1/me').expect(200);
    expect(me.body.name).toBe('dina');
  });

  test('a review is as it was, unless a newer model has made it again', async () => {
    const { path, reply } = club.review;
    const { body } = await server.anonymous.get(path).expect(200);
    const moves = reply.moves.map(({ ply, move }) => ({ ply, move }));
    expect(body).toMatchObject(body.model === reply.model ? reply : { moves });
  });
}

/** The server must send to `outside` by now, and a mail's delay must have passed. */
export function testClubPlay(server: TestServer, { club, tokens }, outside: Outside) {
  const { mailbox, appReceiver } = outside;
  const as = (name: string) => new Client(server, tokens[name]);
  const read = async (path: string) => (await as('dina').get(path).expect(200)).body;
  const workUntil = (holds: () => unknown) => until(() => server.pass(1000).then(holds));

  test('a mail that was waiting is sent, in the language that its player chose', async () => {
    await workUntil(() => mailbox.to('egor@example.com').length);
    expect(mailbox.to('egor@example.com')[0].subject).toMatch(/[а-я]/);
  });

  test('a device gets a push, signed and encrypted with the keys that it knows', async () => {
    await as('egor').post('/v1/me/notices/test', { channel: 'push' }).expect(202);
    await workUntil(() => outside.device.pushes.some(({ payload }) => payload.type === 'test'));
  });

  test("an app's token ends a ladder game, which moves the ladder and reaches the app's webhook", async () => {
    await as('app for egor').post(`${club.challenge}/resign`).expect(200);
    await workUntil(async () => (await read('/v1/ladders/ladya')).items[0].name === 'zoya');
    const gameId = club.challenge.split('/').at(-1);
    await workUntil(() => appReceiver.requests.some(({ body }) => body.includes(gameId)));
  });

  test('a running tournament pairs its next round, and finishes', async () => {
    await workUntil(async () => {
      for (const { players, games, finished } of (await read(`${club.tournament}/pairings`))
        .items) {
        if (!finished) for (const id of games) await as(players[1]).post(`/v1/games/${id}/resign`);
      }
      return (await read(club.tournament)).status === 'finished';
    });
    const { items } = await read(`${club.tournament}/standings`);
    expect(items.map(({ points }) => points)).toEqual([2, 1, 1, 0]);
  });

  test('quick pairing finds the game that was left open', async () => {
    const { body } = await as('dina')
      .post('/v1/games/quick', {
        ruleset: 'ladya',
        timeControl: { kind: 'per-move', limit: 'P2D' },
      })
      .expect(200);
    expect(body).toMatchObject({ status: 'active', players: [{ name: 'zoya' }, { name: 'dina' }] });
  });
}
