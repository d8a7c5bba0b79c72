import type { Bridge } from './bridge';

const keyOf = ({ cursor: _cursor, ...item }) => JSON.stringify(item);

/** Holds the app's feed to its players' own feeds, and to their grants. Gives the counts, in words. */
export function auditBridge({ seen, grants }: Bridge) {
  expect(seen.filter((item, index) => item.cursor !== String(index + 1))).toEqual([]);
  const players = [...new Set(grants.map((grant) => grant.player))];
  expect(seen.filter((item) => !players.some(({ id }) => id === item.playerId))).toEqual([]);

  for (const player of players) {
    const own = grants.filter((grant) => grant.player === player);
    const cursors = new Map(player.seen.map((item) => [keyOf(item), Number(item.cursor)]));
    const copied = seen
      .filter((item) => item.playerId === player.id)
      .map((item) => cursors.get(keyOf(item)));
    const isAllowed = (at: number) => own.some(({ asked, revoked }) => asked < at && at <= revoked);
    const isOwed = (at: number) => own.some(({ given, revoking }) => given < at && at <= revoking);
    const arrived = new Set(copied);
    expect({
      name: player.name,
      leaked: copied.filter((at) => !isAllowed(at)),
      lost: [...cursors.values()].filter((at) => isOwed(at) && !arrived.has(at)),
      doubledOrLate: copied.filter((at, index) => at <= copied[index - 1]),
    }).toEqual({ name: player.name, leaked: [], lost: [], doubledOrLate: [] });
  }
  const revocations = grants.filter((grant) => grant.revoked < Infinity).length;
  expect(revocations).toBeGreaterThan(0);
  return `${seen.length} items in the app's feed, ${revocations} revocations`;
}
