import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetCommitment } from '../../../src/rulesets/battleship/rules/commitment';
import { parseGrid } from '../../../src/rulesets/battleship/rules/grid';
import { committedDraw, seedCommitment } from '../../../src/rulesets/kit/rules/chance';
import { diceOf } from '../../../src/rulesets/ladya/rules/dice';
import { Story } from '../engine/story';
import { exported, first, play } from './exported';

const page = readFileSync(join(__dirname, '..', '..', '..', 'docs', 'api', 'fairness.md'), 'utf8');
const variable = (name: string) => new RegExp(`^${name}=(\\S+)`, 'm').exec(page)[1];
const [seed, id, salt] = ['SEED', 'GAME', 'SALT'].map(variable);
const entropy = variable('ENTROPY').split(':') as [string, string];
const printed = page.match(/(?<=^# )[0-9a-f]{64}/gm);

describe('the worked vector in docs/api/fairness.md', () => {
  it("has the engine's commitments", () => {
    const fleet = parseGrid(page.match(/\b[01]{10}\b/g)) as number[][];
    expect(printed).toEqual([seedCommitment(seed), fleetCommitment(fleet, salt)]);
  });

  it("has the engine's draws and dice", () => {
    const rows = [...page.matchAll(/^\| (\d) +\| `(\w{64})` \| (\w+) (\w+)/gm)];
    expect(rows.map((row) => row.slice(1))).toEqual(
      [0, 1, 2].map((n) => {
        const draw = committedDraw(seed, id, entropy, n);
        return [`${n}`, Buffer.from(draw).toString('hex'), ...diceOf(draw)];
      }),
    );
  });

  it("has the engine's coin", () => {
    const story = new Story();
    story.game = { ...story.game, id, seed, entropy };
    story.ask('boris', 'join', { entropy: entropy[1] });
    const coin = first(exported(play(story, ({ game }) => game.ply === 1)), 'coin-tossed');
    expect(page).toContain(`seat ${coin.seat} shoots first`);
  });
});
