import { createReadStream } from 'node:fs';
import { quote } from '../rulesets/kit/rules/published';
import { readExport } from '../tools/verify/read-export';
import { type Verdict, verifyGame } from '../tools/verify/verify-game';
import { EXIT, whyUnreadable } from './export-input';
import { Progress } from './progress';
import { games, printable } from './wording';

const HEADINGS = { faulty: 'FAULT', unchecked: 'NOT CHECKED' };

type Tally = Record<Verdict['kind'], number>;

export async function run([path]: string[]): Promise<number> {
  const tally: Tally = { passed: 0, faulty: 0, unchecked: 0, skipped: 0 };
  const progress = new Progress();
  let complaint: string | null = null;
  try {
    for await (const entry of readExport(path === '-' ? process.stdin : createReadStream(path))) {
      const verdict = verifyGame(entry);
      tally[verdict.kind]++;
      if ('detail' in verdict) {
        const where = `game ${quote(entry.game.id)} (line ${entry.line}), seq ${verdict.seq}`;
        progress.end();
        console.log(printable(`${HEADINGS[verdict.kind]} ${where}: ${verdict.detail}`));
      }
      progress.update('Games read', total(tally));
    }
  } catch (error) {
    complaint = whyUnreadable(error, path);
  } finally {
    progress.end();
  }

  if (total(tally) > 0) console.log(summary(tally, complaint === null));
  if (tally.passed + tally.faulty === 0) {
    const cause = total(tally) === 0 ? 'no games' : 'no finished game that this version knows';
    complaint ??= `Nothing was checked: the export holds ${cause}.`;
  }
  if (complaint !== null) console.error(printable(complaint));
  if (tally.faulty > 0) return EXIT.faulty;
  return complaint === null ? EXIT.passed : EXIT.noAnswer;
}

const total = (tally: Tally): number => Object.values(tally).reduce((sum, count) => sum + count);

function summary(tally: Tally, whole: boolean): string {
  return (
    `${games(total(tally))}${whole ? '' : ' before reading stopped'}: ${tally.passed} passed, ` +
    `${tally.faulty} faulty, ${tally.unchecked} not checked, ` +
    `${tally.skipped} skipped (unfinished or aborted).`
  );
}
