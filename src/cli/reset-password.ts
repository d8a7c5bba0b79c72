import { randomBytes } from 'node:crypto';
import { nameKey } from '../modules/players/name';
import { Passwords } from '../modules/players/passwords';
import { Runtime } from '../platform/runtime/runtime';
import { withDatabase } from './with-database';
import { printable } from './wording';

const PASSWORD_BYTES = 12;

export function run([name]: string[]): Promise<number> {
  return withDatabase(async ({ prisma }) => {
    const where = { nameKey: nameKey(name) };
    const player = await prisma.player.findUnique({ where });
    if (!player) return refuse(`No player is named "${name}".`);
    if (player.bot) return refuse(`${player.name} is a built-in opponent, and has no password.`);

    const password = randomBytes(PASSWORD_BYTES).toString('hex');
    const passwordHash = await new Passwords(new Runtime()).hash(password, 'localhost');
    // In this order, a sign-in under way either fails or has its new token revoked.
    await prisma.$transaction([
      prisma.player.update({ where: { ...where, id: player.id }, data: { passwordHash } }),
      prisma.token.deleteMany({ where: { playerId: player.id } }),
    ]);
    console.log(`All tokens of ${player.name} are revoked. The new password is:\n${password}`);
    return 0;
  });
}

function refuse(complaint: string): number {
  console.error(printable(complaint));
  return 1;
}
