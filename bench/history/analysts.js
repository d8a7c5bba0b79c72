const { Connection } = require('../support/connection');
const { addPlayers, query } = require('../support/database');
const { spread, times } = require('../support/measure');
const { startNode } = require('../support/node');
const { sized } = require('../support/size');
const { startStandby } = require('../support/standby');
const { playGame } = require('../support/tables');
const { download, loggedGames } = require('./exports');

const SECONDS = sized(Number(process.env.BENCH_SECONDS ?? 10), 0.3);
const READS = [
  'games?limit=200&sort=-finishedAt',
  'games?player=player1&include=state',
  'players/player1/stats',
  'rulesets/ladya/leaderboard',
];

/** One table plays on one node, while an export and some searchers keep another node busy. */
async function playBeside(playing, pair, reading) {
  const until = performance.now() + SECONDS * 1000;
  const goesOn = () => performance.now() < until;
  const repeat = async (node, work) => {
    const connection = new Connection(node.url);
    while (goesOn()) await work(connection);
    connection.close();
  };
  const took = [];
  let [reads, games] = [0, 0];
  const onMove = (sent) => took.push(performance.now() - sent) && goesOn();
  const search = (connection) => connection.get(null, `/v1/${READS[reads++ % READS.length]}`);
  const exporting = async () => (games += (await download(reading, '&player=player1')).lines);
  const analysts = reading ? [exporting, ...times(sized(8, 1), () => search)] : [];
  await Promise.all([
    repeat(playing, (connection) => playGame(connection, pair, { ruleset: 'battleship' }, onMove)),
    ...analysts.map((work) => repeat(reading, work)),
  ]);
  return `${spread(took)}; ${reads} reads and ${games} exported games`;
}

/** What analysts do to moves, and to the primary, with and without a standby on the same machine. */
async function analysts() {
  const DATABASE_URL = await loggedGames(sized(3000, 20));
  const pair = await addPlayers(DATABASE_URL, 2, 'table');
  const standby = await startStandby();
  const rowsRead = async () => {
    const text = 'SELECT tup_fetched FROM pg_stat_database WHERE datname = current_database()';
    return Number((await query(DATABASE_URL, text))[0].tup_fetched);
  };
  for (const [label, env] of [
    ['alone'],
    ['beside analysts on the primary', {}],
    ['beside analysts on a standby', { DATABASE_READ_URL: standby.urlFor(DATABASE_URL) }],
  ]) {
    const before = await rowsRead();
    const playing = await startNode({ DATABASE_URL });
    const reading = env && (await startNode({ DATABASE_URL, ...env }));
    const summary = await playBeside(playing, pair, reading);
    // A session's counts are sure to be added only when it ends.
    await Promise.all([playing.stop(), reading?.stop()]);
    const rows = (await rowsRead()) - before;
    console.log(`One table ${label}: ${summary}; the primary read ${rows} rows`);
  }
  standby.stop();
}

module.exports = { analysts };
