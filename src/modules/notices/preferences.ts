import type { Sql } from '../../platform/database/database';
import { HOUR, MINUTE } from '../../platform/primitives/duration';
import type { Language } from '../../rulesets/kit/drawing/words';
import { type FeedType, PERSONAL_TYPES } from '../../store/feed/feed-items';

export const CHANNELS = ['email', 'push'] as const;
export type ChannelName = (typeof CHANNELS)[number];

/** Times of day such as `08:00`, in the player's time zone. */
export interface QuietHours {
  readonly from: string;
  readonly to: string;
}

export interface Preferences<Duration = number> {
  readonly language: Language;
  readonly timeZone: string;
  readonly quietHours: QuietHours | null;
  readonly email: {
    readonly types: readonly FeedType[];
    readonly delay: Duration;
    readonly gap: Duration;
  };
  readonly push: { readonly types: readonly FeedType[] };
}

/** Only what a player has chosen is stored, so a new feed type reaches those who chose no types. */
export type Chosen = Partial<Omit<Preferences, ChannelName>> & {
  readonly [Name in ChannelName]?: Partial<Preferences[Name]>;
};

const DEFAULTS: Preferences = {
  language: 'en',
  timeZone: 'UTC',
  quietHours: null,
  email: { types: PERSONAL_TYPES, delay: 15 * MINUTE, gap: 4 * HOUR },
  push: { types: PERSONAL_TYPES },
};

const overlaid = <T extends Chosen>(base: T, chosen: Chosen): T => ({
  ...base,
  ...chosen,
  email: { ...base.email, ...chosen.email },
  push: { ...base.push, ...chosen.push },
});

export const withDefaults = (chosen: Chosen | null): Preferences =>
  overlaid(DEFAULTS, chosen ?? {});

/** An SQL expression: what the player with this id has chosen. */
export const chosenBy = (id: string): string =>
  `(SELECT chosen FROM notice_preferences WHERE player_id = ${id})`;

async function readChosen(sql: Sql, playerId: string): Promise<Chosen | null> {
  const text = `SELECT ${chosenBy('$1')} AS chosen`;
  return (await sql.query<{ chosen: Chosen | null }>(text, [playerId]))[0].chosen;
}

export const preferencesOf = async (sql: Sql, playerId: string): Promise<Preferences> =>
  withDefaults(await readChosen(sql, playerId));

/** Changes only what `change` names. The player's account must be locked. */
export async function choose(sql: Sql, playerId: string, change: Chosen): Promise<Preferences> {
  const chosen = overlaid((await readChosen(sql, playerId)) ?? {}, change);
  await sql.query(
    `INSERT INTO notice_preferences (player_id, chosen) VALUES ($1, $2)
     ON CONFLICT (player_id) DO UPDATE SET chosen = excluded.chosen`,
    [playerId, JSON.stringify(chosen)],
  );
  // What waits was timed by the old choices, so it is looked at again.
  await sql.query(
    `UPDATE notices SET due_at = at WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM notices WHERE player_id = $1 AND due_at > at FOR UPDATE SKIP LOCKED))`,
    [playerId],
  );
  return withDefaults(chosen);
}
