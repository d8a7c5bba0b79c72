const GRID = ['SSSS.SSS..', '', 'SSS.SS.SS.', '', 'SS.S.S.S.S', '', '', '', '', ''];
const PLACE_FLEET = { type: 'place-fleet', grid: GRID.map((row) => row.padEnd(10, '.')) };

/** She sits in every private game. */
const READER = 'anna';

async function create(api, by, settings) {
  return `/v1/games/${(await api.post(by, '/v1/games', settings)).id}`;
}

async function start(api, [creator, opponent], settings) {
  const path = await create(api, creator, { opponent, ...settings });
  await api.post(opponent, `${path}/join`, { entropy: 'second' });
  return path;
}

/** Gives the game after this many moves by people, or at its end, once no bot is to move. */
async function play(api, path, moves = Infinity) {
  for (let made = 0; ; made++) {
    let game;
    await api.workUntil(async () => {
      game = await api.get(READER, path);
      return !game.toMove.some((seat) => game.players[seat].bot);
    });
    if (game.result || made === moves) return game;
    const { name } = game.players[game.toMove[0]];
    const { legalMoves } = await api.get(name, `${path}?include=legalMoves`);
    const move = legalMoves[Math.floor(Math.random() * legalMoves.length)];
    const placing = game.ruleset === 'battleship' && move?.type !== 'shot';
    await api.post(name, `${path}/moves`, placing ? PLACE_FLEET : move);
  }
}

module.exports = { create, PLACE_FLEET, play, start };
