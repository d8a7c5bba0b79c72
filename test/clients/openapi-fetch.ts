// Plays Ladya through openapi-typescript. There is no cast here: what compiles is what the types say.
import assert from 'node:assert/strict';
import createClient from 'openapi-fetch';
import type { components, paths } from './generated/schema.js';

type Schemas = components['schemas'];

const baseUrl = process.argv[2];

async function must<T>(call: Promise<{ data?: T; error?: Schemas['Problem'] }>): Promise<T> {
  const { data, error } = await call;
  assert(data, error?.detail);
  return data;
}

async function signUp(name: string) {
  const body = { name, password: 'correct horse' };
  const { token } = await must(createClient<paths>({ baseUrl }).POST('/v1/players', { body }));
  return createClient<paths>({ baseUrl, headers: { authorization: `Bearer ${token}` } });
}

const seats = [await signUp('fetch-anna'), await signUp('fetch-boris')];
const [anna, boris] = seats;
const { id } = await must(
  anna.POST('/v1/games', { body: { ruleset: 'ladya', opponent: null, houseRules: null } }),
);
const params = { path: { id } };
await must(boris.POST('/v1/games/{id}/join', { params }));

for (const seat of seats) {
  const body = { playForced: true, version: null };
  const orders = await must(seat.PUT('/v1/games/{id}/orders', { params, body }));
  assert(orders.ruleset === 'ladya');
  assert.equal(orders.playForced, true);
}

let game = await must(anna.GET('/v1/games/{id}', { params }));
while (game.result === null) {
  const mover = seats[game.toMove[0]];
  const { legalMoves = [] } = await must(
    mover.GET('/v1/games/{id}', { params: { ...params, query: { include: ['legalMoves'] } } }),
  );
  const body = legalMoves[Math.floor(Math.random() * legalMoves.length)];
  ({ game } = await must(mover.POST('/v1/games/{id}/moves', { params, body })));
}
assert.equal(game.result.reason, 'crew-captured');
assert(game.ruleset === 'ladya');
assert.equal(game.state?.sailors[0].seat, game.result.winner);
// @ts-expect-error Only Battleship has boards.
assert.equal(game.state?.boards, undefined);

const stream = await must(anna.GET('/v1/games/{id}/events/stream', { params, parseAs: 'stream' }));
assert.equal((await new Response(stream).text()).match(/^data:/gm)?.length, game.version);

const text = await must(
  anna.GET('/v1/games/export', { params: { query: { player: 'fetch-anna' } }, parseAs: 'text' }),
);
const line: Schemas['ExportLine'] = JSON.parse(text);
assert.equal(line.events.length, game.version);

const { error } = await anna.POST('/v1/games/{id}/resign', { params });
assert.equal(error?.code, 'wrong-status');

console.log(`openapi-typescript played Ladya to its end, in ${game.ply} plies.`);
