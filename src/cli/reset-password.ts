import { randomBytes } from 'node:crypto';
import { TABLES } from '../app/tables';
import { nameKey } from '../modules/players/name';
import { Passwords } from '../modules/players/passwords';
import { Runtime } from '../platform/runtime/runtime';
import { withDatabase } from './with-database';
import { printable } from './wording';

const PASSWORD_BYTES = 12;

export function run([name]: string[]): Promise<number> {
  return withDatabase(async (database) => {
    const player = await database.prisma.player.findUnique({ where: { nameKey: nameKey(name) } });
    if (!player) return refuse(`No player is named "${name}".`);
    if (player.bot) return refuse(`${player.name} is a built-in opponent, and has no password.`);

    const password = randomBytes(PASSWORD_BYTES).toString('hex');
    const passwordHash = await new Passwords(new Runtime()).hash(password, 'localhost');
    // In this order, a sign-in under way either fails or has its new token revoked.
    const changed = await database.transaction(async (sql) => {
      const [row] = await sql.query<{ now: Date }>(
        'UPDATE players SET password_hash = $2 WHERE id = $1 AND name IS NOT NULL RETURNING now()',
        [player.id, passwordHash],
      );
      if (row)
        await TABLES.endAccess(sql, { playerId: player.id, keptTokenId: null, now: +row.now });
      return row !== undefined;
    });
    if (!changed) return refuse(`No player is named "${name}".`);
    console.log(`All tokens of ${player.name} are revoked. The new password is:\n${password}`);
    return 0;
  });
}

function refuse(complaint: string): number {
  console.error(printable(complaint));
  return 1;
}
