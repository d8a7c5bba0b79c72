import { shared, type Table } from '../../platform/database/tables';

// A deleted player is withdrawn, and their descriptions erased, as they depart.
export const TOURNAMENT_TABLES: Table[] = [
  {
    ...shared('tournaments'),
    redate: `UPDATE tournaments SET due_at = $1 WHERE due_at > $1 AND status <> 'open'`,
  },
  shared('entrants'),
  shared('pairings'),
];
