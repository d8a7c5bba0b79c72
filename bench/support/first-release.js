// Rows in the tables of release 0.1.0, made by SQL alone. They have a real installation's shapes and
// proportions, and are not games that could be replayed.
const { migrate, readMigrations } = require('../../dist/platform/database/migrations');

/** Ids rise with `n`, as real ones do with time. */
const id = (n) => `lpad(to_hex(${n}), 32, '0')::uuid`;

function rows(games, eventsPerGame) {
  const [players, running, hooked] = [games / 10, games / 20, games / 200];
  const each = (count) => `generate_series(0, ${count - 1}) n`;
  const isRunning = `n >= ${games - running}`;
  const finishedAt = `CASE WHEN NOT ${isRunning} THEN now() - (${games} - n) * interval '30 s' END`;
  const shelf = `CASE n % 3 WHEN 0 THEN 'ladya' ELSE 'battleship' END
    || CASE WHEN ${isRunning} THEN '/active' ELSE '/resignation' END
    || CASE n % 11 WHEN 0 THEN '/private' ELSE '/rated' END`;
  const outcome = `CASE WHEN ${isRunning} THEN '' WHEN seat = n % 2 THEN '/win' ELSE '/loss' END`;
  const seated = (seat) => id(`(n + (${seat}) * (1 + n / ${players})) % ${players}`);
  return `
    INSERT INTO players (id, name, name_key, password_hash, created_at)
    SELECT ${id('n')}, 'player' || n, 'player' || n, repeat(md5(n::text), 3), now() FROM ${each(players)};
    INSERT INTO tokens (id, player_id, secret_hash, scopes, created_at)
    SELECT ${id('n')}, ${id('n / 3')}, md5(n::text), '{read,play}', now() FROM ${each(players * 3)};
    INSERT INTO blocks SELECT ${id('n')}, ${id('n + 1')} FROM ${each(players / 10)};

    INSERT INTO games
    SELECT ${id('n')}, ${shelf}, now(), ${finishedAt}, CASE WHEN n % 10 = 1 THEN ${id('n - 1')} END
    FROM ${each(games)};
    INSERT INTO seats
    SELECT ${id('n')}, ${seated('seat')}, ${seated('1 - seat')}, ${finishedAt}, seat, ${shelf} || ${outcome}
    FROM ${each(games)}, generate_series(0, 1) seat;
    -- The series mentions n so that it is the inner loop, and each game's events lie together.
    INSERT INTO events
    SELECT ${id('n')}, now(), seq, seq, seq % 2,
      CASE seq WHEN 1 THEN 'game-created' WHEN 2 THEN 'game-started' ELSE 'shot-fired' END,
      '{"cell":"B4","outcome":"miss"}'
    FROM ${each(games)}, generate_series(1, ${eventsPerGame} + n * 0) seq;
    INSERT INTO live_games (game_id, revision, to_move, deadline, due_at, bot_due_at)
    SELECT ${id(`${games - 1} - n`)}, 1, '{0}', due, due, CASE WHEN n % 50 = 0 THEN due END
    FROM ${each(running)}, (SELECT now() + interval '1 day' AS due) tomorrow;

    INSERT INTO receipts
    SELECT ${id(`n / 7`)}, md5(n::text), md5(n::text), ${id('n')}, 1, 2, NULL, now() FROM ${each(players * 7)};
    INSERT INTO feeds SELECT ${id('n')}, 20, n < ${hooked} FROM ${each(players)};
    INSERT INTO feed_items
    SELECT ${id('n / 20')}, n % 20 + 1, ${id('n / 2')}, now(), 1, 1, 'your-turn' FROM ${each(players * 20)};
    INSERT INTO webhooks (id, player_id, url, secret, types, position, leased_until, created_at)
    SELECT ${id('n')}, ${id('n')}, 'http://127.0.0.1/', md5(n::text), '{your-turn}', 20, now(), now()
    FROM ${each(hooked)};
    INSERT INTO deliveries (webhook_id, position, body, attempts, created_at, delivered_at, reply_status)
    SELECT ${id('n / 60')}, n % 60 - 39, repeat('x', 300), 1, now(), now(), 200 FROM ${each(hooked * 60)};`;
}

/** Sets an empty database up as that release did. The rows go in before the indexes, which is quicker. */
async function seedFirstRelease(sql, games, eventsPerGame) {
  const [first] = readMigrations();
  const script = first.script.replace('-- CreateIndex', () => rows(games, eventsPerGame));
  await sql.query('BEGIN');
  await migrate(sql, [{ ...first, script }]);
  await sql.query('COMMIT');
  await sql.query('VACUUM ANALYZE');
}

module.exports = { seedFirstRelease };
