import { DURATION, sequence } from '../../platform/openapi/values';
import {
  array,
  exampleOf,
  model,
  nullable,
  number,
  object,
  text,
  whole,
} from '../../platform/schema/schema';
import { BATTLESHIP_STATS } from '../../rulesets/battleship/api/schema';
import { LADYA_STATS } from '../../rulesets/ladya/api/schema';
import { GAME } from '../games/games.schema';
import { EVENT } from '../moves/moves.schema';
import { csvHeader, csvRow } from './csv';
import type { ExportLine } from './export.service';
import type { StatsReply } from './stats.service';

const NOT_ASKED = '`null` if only another ruleset was asked for.';

export const STATS = model<StatsReply>('Stats', 'Over the finished games that you may see.', {
  games: whole(2),
  wins: whole(1),
  losses: whole(1),
  draws: whole(0),
  streaks: object<StatsReply['streaks']>({
    currentWins: whole(1),
    currentLosses: whole(0),
    longestWins: whole(1),
    longestLosses: whole(1),
  }),
  meanPlies: nullable(number(0), 98.5).about('`null` with no games.'),
  meanDuration: nullable(DURATION, 'P12DT4H').about('`null` with no games.'),
  battleship: nullable(BATTLESHIP_STATS, exampleOf(BATTLESHIP_STATS)).about(NOT_ASKED),
  ladya: nullable(LADYA_STATS).about(NOT_ASKED),
});

const EXPORT_LINE = model<ExportLine>('ExportLine', 'A game with its whole log.', {
  game: GAME,
  events: array(EVENT),
});

export const EXPORT = {
  ...sequence(
    'application/x-ndjson',
    EXPORT_LINE,
    'An `ExportLine` a line.',
    (json) => `${json}\n`,
  ),
  'text/csv': text(csvHeader(',').slice(1) + csvRow(exampleOf(GAME), ',')).about(
    'UTF-8 with a byte-order mark: a header, then a row for each game.',
  ),
};
