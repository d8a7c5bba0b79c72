import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REASON_MARKS, reasonOf } from '../../web/src/api/reasons';

const SRC = join(__dirname, '../../src');

it('knows refusals only by words that the server has', () => {
  const source = readdirSync(SRC, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !file.includes('openapi'))
    .map((file) => readFileSync(join(SRC, file), 'utf8'))
    .join('\n');
  expect(Object.values(REASON_MARKS).filter((mark) => !source.includes(mark))).toEqual([]);
});

it.each([
  ['The game is active. Only a waiting game can be joined.', 'seatTaken'],
  ['The game is aborted. Only a waiting game can be joined.', 'gameAborted'],
  ['The game is finished. Moves are made in an active game.', 'gameFinished'],
  ['The name or the password is wrong.', 'wrongPassword'],
  ['It is not your turn. Wait for your opponent to move.', undefined],
])('reads "%s" as %s', (detail, reason) => expect(reasonOf({ detail })).toBe(reason));
