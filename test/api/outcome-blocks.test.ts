import type { Game } from '../../src/engine/game';
import { readMigrations } from '../../src/platform/database/migrations';
import { randomItem } from '../../src/platform/primitives/random';
import { newId } from '../../src/platform/runtime/runtime';
import { loadGame } from '../../src/store/log/load';
import { PlayerResults } from '../../src/store/projections/player-results';
import { indexGames } from '../../src/store/projections/search-index';
import { type Client, useServer } from '../support/server';
import { Table } from '../support/table';

const server = useServer();
const RULESETS = ['battleship', 'ladya'];
const career: Game[] = [];
let hero: Client;
let opponents: Client[];

// Copies of two real games, enough to fill two blocks, counted in batches that straddle them.
beforeAll(async () => {
  const { database, runtime } = server;
  const pick = <T>(items: readonly T[]) => randomItem(runtime.random, items);
  [hero, ...opponents] = [await server.signUp(), await server.signUp(), await server.signUp()];
  const models: Game[] = [];
  for (const ruleset of RULESETS) {
    const table = await Table.start(server, { ruleset });
    await table.players[0].post(`${table.path}/resign`).expect(200);
    models.push((await loadGame(database, table.id))!.game);
  }
  for (const count of [1, 1, 450, 300, 1, 350]) {
    const games = Array.from({ length: count }, (_, index): Game => {
      const model = pick(models);
      const at = runtime.time + career.length + index;
      const winner = pick([0, 0, 0, 0, 1, 1, 1, null] as const);
      return {
        ...model,
        id: newId(at, runtime.random),
        players: [hero.id, pick(opponents).id],
        settings: { ...model.settings, visibility: pick(['public', 'private'] as const) },
        result: { winner, reason: winner === null ? 'agreement' : 'resignation' },
        finishedAt: at,
        updatedAt: at,
      };
    });
    const results = await PlayerResults.lock(database, games);
    for (const game of games) results.count(game);
    await indexGames(database, games, await results.save());
    career.push(...games);
  }
});

it('gives each private opponent the streaks of a long career as they may see it', async () => {
  for (const reader of opponents) {
    for (const ruleset of ['', ...RULESETS]) {
      const winners = career
        .filter(({ settings }) => settings.ruleset === (ruleset || settings.ruleset))
        .filter((game) => game.settings.visibility === 'public' || game.players[1] === reader.id)
        .map(({ result }) => result!.winner ?? '-')
        .join('');
      const longest = (run: RegExp) => Math.max(...winners.match(run)!.map((it) => it.length));
      const path = `/v1/players/${hero.name}/stats${ruleset && `?ruleset=${ruleset}`}`;
      expect((await reader.get(path).expect(200)).body.streaks).toEqual({
        currentWins: longest(/0*$/g),
        currentLosses: longest(/1*$/g),
        longestWins: longest(/0*/g),
        longestLosses: longest(/1*/g),
      });
    }
  }
});

it('is filled by its migration just as the results fill it', async () => {
  const { database } = server;
  const blocks = () => database.query('SELECT * FROM outcome_blocks ORDER BY 1, 2, 3, 4');
  const counted = await blocks();
  const { script } = readMigrations().find(({ name }) => name.endsWith('_outcome_blocks'))!;
  await database.query(`DROP TABLE outcome_blocks; ${script}`);
  expect(await blocks()).toEqual(counted);
  expect(counted).toContainEqual(expect.objectContaining({ block: 2 }));
});
