import { personal, type Table } from '../../platform/database/tables';

// An app's tokens, for all its players, go with it.
export const APP_TABLES: Table[] = [
  { name: 'apps', backUp: true, erase: 'DELETE FROM apps WHERE owner_id = $1' },
  {
    ...personal('grants'),
    endAccess: (sql, { playerId }) =>
      sql.query('DELETE FROM grants WHERE player_id = $1', [playerId]),
  },
];
