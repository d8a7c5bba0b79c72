import type { GameReply } from '../games';

type Value = string | number | boolean | null | undefined;

const seatColumns = (seat: number): Record<string, (game: GameReply) => Value> => ({
  [`player${seat}Id`]: (game) => game.players.at(seat)?.id,
  [`player${seat}`]: (game) => game.players.at(seat)?.name,
  [`rating${seat}Before`]: (game) => game.players.at(seat)?.rating?.before,
  [`rating${seat}After`]: (game) => game.players.at(seat)?.rating?.after,
});

const COLUMNS: Record<string, (game: GameReply) => Value> = {
  id: (game) => game.id,
  ruleset: (game) => game.ruleset,
  status: (game) => game.status,
  visibility: (game) => game.visibility,
  rated: (game) => game.rated,
  ...seatColumns(0),
  ...seatColumns(1),
  challenged: (game) => game.challenged,
  winnerSeat: (game) => game.result?.winner,
  winner: (game) => game.players.find(({ seat }) => seat === game.result?.winner)?.name,
  reason: (game) => game.result?.reason,
  plies: (game) => game.ply,
  timeControl: ({ timeControl: { vacation, ...control } }) => Object.values(control).join(' '),
  vacation: (game) => game.timeControl.vacation,
  createdAt: (game) => game.createdAt,
  startedAt: (game) => game.startedAt,
  finishedAt: (game) => game.finishedAt,
};

export type Delimiter = ',' | ';';

/** Without the byte-order mark, Excel reads the file in a legacy code page. */
export const csvHeader = (delimiter: Delimiter): string =>
  `\uFEFF${csvLine(Object.keys(COLUMNS), delimiter)}`;

export const csvRow = (game: GameReply, delimiter: Delimiter): string =>
  csvLine(
    Object.values(COLUMNS).map((valueOf) => valueOf(game)),
    delimiter,
  );

export const csvLine = (values: readonly Value[], delimiter: Delimiter): string =>
  `${values.map((value) => csvCell(value, delimiter)).join(delimiter)}\r\n`;

export function csvCell(value: Value, delimiter: Delimiter): string {
  // Where lists are split by semicolons, the decimal mark is a comma.
  if (typeof value === 'number') return String(value).replace('.', delimiter === ';' ? ',' : '.');
  // An apostrophe keeps a spreadsheet from reading the text as a formula.
  const text = String(value ?? '').replace(/^[=+\-@\t\r\n]/, "'$&");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
