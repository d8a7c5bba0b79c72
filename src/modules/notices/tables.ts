import { bulky, personal, type Table } from '../../platform/database/tables';

export const NOTICE_TABLES: Table[] = [
  personal('notice_preferences'),
  {
    ...bulky('notices'),
    redate: 'UPDATE notices SET at = $1, due_at = $1 WHERE due_at > $1 AND at > $1',
  },
];
