import { bulky, derived, personal, shared, type Table } from '../platform/database/tables';

export const STORE_TABLES: Table[] = [
  shared('events'),
  // For its standing orders and reminders. The rest of each row is computed again.
  shared('live_games'),
  shared('annulments'),
  shared('receipts'),
  { ...shared('reactions'), redate: 'UPDATE reactions SET due_at = $1 WHERE due_at > $1' },
  shared('feeds'),
  bulky('feed_items'),
  personal('feed_subscriptions'),
  shared('outages'),
  shared('stalls'),
  // The first beat after a restore finds the gap, and gives it back to running clocks.
  shared('heartbeat'),
  ...['games', 'seats', 'snapshots', 'records', 'outcome_blocks', 'ratings', 'refunds'].map(
    derived,
  ),
];
