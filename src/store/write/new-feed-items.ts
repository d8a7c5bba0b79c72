import type { GameEvent } from '../../engine/events';
import { isCompetitive } from '../../engine/game';
import { type Seat, SEATS } from '../../rulesets/kit/rules/seat';
import type { FeedType, NewFeedItem } from '../feed/feed-items';
import type { PendingWrite } from './pending-write';

/** What a write tells each player. Built-in opponents and deleted accounts have no feed. */
export const newFeedItemsOf = (pending: PendingWrite): NewFeedItem[] =>
  SEATS.flatMap((seat) => {
    const person = pending.people.at(seat);
    if (!person || person.bot || person.name === null) return [];
    const ownAction = person.id === pending.sender && !pending.ranOut;
    return typesFor(pending, seat).map((type) => ({ playerId: person.id, type, ownAction }));
  });

function typesFor({ base, game, privateState, events }: PendingWrite, seat: Seat): FeedType[] {
  const types = events.flatMap(({ event }) => typeOf(event, seat) ?? []);
  // Only the decision that is left counts, so a turn that orders played tells nobody.
  const { decision } = game.clocks[seat];
  if (decision && decision.seq > base.game.version) types.push('your-turn');
  if (decision && privateState.reminded[seat] !== base.privateState.reminded[seat])
    types.push('reminder');
  return types.length === 0 && events.length > 0 ? ['game-updated'] : types;
}

function typeOf(event: GameEvent, seat: Seat): FeedType | null {
  switch (event.type) {
    case 'game-created':
      return seat === 1 && !isCompetitive(event) ? 'challenged' : null;
    case 'draw-offered':
      return event.seat === seat ? null : event.type;
    case 'game-started':
    case 'game-finished':
    case 'game-aborted':
      return event.type;
    default:
      return null;
  }
}
