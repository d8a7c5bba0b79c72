// npm run bench:review
const { Connection } = require('./support/connection');
const { addPlayers, createDatabase, query } = require('./support/database');
const { runParts, spread } = require('./support/measure');
const { startNode } = require('./support/node');
const { sized } = require('./support/size');
const { playGame } = require('./support/tables');

/** Reviews whole random games twice, while one table plays on. */
async function review() {
  const DATABASE_URL = await createDatabase();
  const node = await startNode({ DATABASE_URL });
  const pair = await addPlayers(DATABASE_URL, 2);
  const [reader, table] = [new Connection(node.url), new Connection(node.url)];
  for (const ruleset of ['ladya', 'battleship']) {
    for (let count = sized(10, 1); count > 0; count--) await playGame(table, pair, { ruleset });
    const games = await query(
      DATABASE_URL,
      `SELECT id FROM games WHERE shelf LIKE $1 AND finished_at IS NOT NULL`,
      [`${ruleset}/%`],
    );
    const readAll = async () => {
      const took = [];
      for (const { id } of games) {
        const began = performance.now();
        await reader.get(null, `/v1/games/${id}/review`);
        took.push(performance.now() - began);
      }
      return spread(took);
    };
    let first;
    const moves = [];
    const crawl = readAll().then((times) => (first = times));
    while (!first) {
      await playGame(
        table,
        pair,
        { ruleset: 'ladya' },
        (sent) => moves.push(performance.now() - sent) && !first,
      );
    }
    await crawl;
    console.log(
      `${ruleset}: at first ${first}; again ${await readAll()}; moves meanwhile ${spread(moves)}`,
    );
  }
  for (const connection of [reader, table]) connection.close();
  await node.stop();
}

runParts({ review });
