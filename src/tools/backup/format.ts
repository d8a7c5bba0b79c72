/** Rises with any change to the tables or columns of a backup. Older formats stay readable. */
export const FORMAT = 1;

/** What a backup holds, each table after those that it refers to. */
export const TABLES = [
  'players',
  'tokens',
  'blocks',
  'events',
  // For its standing orders and reminders. The rest of each row is computed again.
  'live_games',
  'receipts',
  'messages',
  'feeds',
  'feed_items',
  'webhooks',
  'deliveries',
  'outages',
  // The first beat after a restore finds the gap, and gives it back to running clocks.
  'heartbeat',
] as const;

/** What a restore computes from the events. */
export const DERIVED_TABLES = ['games', 'seats', 'snapshots', 'records', 'ratings'] as const;

export type Table = (typeof TABLES)[number];

export type Counts = Record<Table, number>;

export const HEADER = { flotilla: 'backup', format: FORMAT } as const;

/** Rows go to and from the database this many at a time. */
export const BATCH = 1000;

export const noRows = (): Counts => Object.fromEntries(TABLES.map((table) => [table, 0])) as Counts;

export const totalOf = (counts: Counts): number =>
  Object.values(counts).reduce((sum, count) => sum + count);
