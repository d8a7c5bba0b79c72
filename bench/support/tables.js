const { randomUUID } = require('node:crypto');

/** Creates a game as the first player and joins it as the second. */
async function startGame(connection, [creator, joiner], settings) {
  const { id } = await connection.post(creator.token, '/v1/games', settings, randomUUID());
  return connection.post(joiner.token, `/v1/games/${id}/join`, {}, randomUUID());
}

function randomShot({ state, toMove: [seat], ply }) {
  if (state.phase === 'placing') return { type: 'place-fleet', random: true };
  const { grid } = state.boards[1 - seat];
  for (;;) {
    const [row, column] = [Math.floor(Math.random() * 10), Math.floor(Math.random() * 10)];
    // After a miss this is the opponent's reply, which shows their unhit decks.
    if ('.S'.includes(grid[row][column]))
      return { type: 'shot', cell: 'ABCDEFGHIJ'[column] + (row + 1), ply };
  }
}

/** Plays one whole game at random, and yields when each move was sent, and the game in its reply. */
async function* randomGame(connection, pair, settings) {
  let game = await startGame(connection, pair, settings);
  const path = `/v1/games/${game.id}`;
  while (game.status === 'active') {
    const { token } = pair[game.toMove[0]];
    let move;
    if (game.ruleset === 'battleship') move = randomShot(game);
    else {
      const { legalMoves } = await connection.get(token, `${path}?include=legalMoves`);
      move = legalMoves[Math.floor(Math.random() * legalMoves.length)];
    }
    const sent = performance.now();
    ({ game } = await connection.post(token, `${path}/moves`, move, randomUUID()));
    yield { sent, game };
  }
}

/** Plays one, and tells `onMove(sentAt, game)` of each move's reply, until that returns false. */
async function playGame(connection, pair, settings, onMove = () => {}) {
  for await (const { sent, game } of randomGame(connection, pair, settings)) {
    if (onMove(sent, game) === false) return;
  }
}

module.exports = { playGame, randomGame, startGame };
