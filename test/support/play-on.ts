import type { Table } from './table';

/** Plays seat 0 as a client would, hearing of its turns from the feed alone. */
export async function playOn(table: Table, until = (game) => game.result !== null) {
  for (let after = '0'; ;) {
    const game = await table.view(0, '?include=legalMoves');
    if (until(game)) return game;
    if (game.legalMoves.length > 0) await table.move(0, game.legalMoves.at(-1)).expect(201);
    else
      after = (await table.players[0].get(`/v1/me/feed?wait=PT60S&limit=200&after=${after}`)).body
        .next;
  }
}
