import { shared, type Table } from '../../platform/database/tables';

// A subscription goes with its token, and so with a change of password or a deleted account.
export const PUSH_TABLES: Table[] = [shared('push_subscriptions'), shared('vapid_keys')];
