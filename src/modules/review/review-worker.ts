import { getPriority, setPriority } from 'node:os';
import { analyse, type FinishedGame } from '../../tools/review/review';

// Play comes first. Only on Linux does a thread have a priority of its own.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), 10));

export interface AnalysisJson {
  readonly review: string;
  readonly candidates: string;
}

/** The worker thread's entry point. It also writes the JSON, which is large. */
export default function work(game: FinishedGame): AnalysisJson {
  const { review, candidates } = analyse(game);
  return { review: JSON.stringify(review), candidates: JSON.stringify(candidates) };
}
