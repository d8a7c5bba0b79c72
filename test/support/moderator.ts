import { FirstModerator } from '../../src/modules/moderation';
import type { Client, TestServer } from './server';

export const codeOf = (link: string) => link.split('=').at(-1);

/** A new player who has followed the link that a server with no moderator prints. */
export async function firstModerator(server: TestServer, name?: string) {
  const player = await server.signUp(name);
  const code = codeOf(await server.app.get(FirstModerator).link());
  await player.post('/v1/first-moderator', { code }).expect(200);
  return player;
}

export const member = ({ name }: { name: string }, part: string) =>
  `/v1/moderation/players/${encodeURIComponent(name)}/${part}`;

export const suspend = (moderator: Client, player: { name: string }, until?: string) =>
  moderator.put(member(player, 'suspension'), { reason: 'Insults.', until });

export const setRole = (moderator: Client, player: { name: string }, role: string) =>
  moderator.put(member(player, 'role'), { role });
