import { personal, shared, type Table } from '../../platform/database/tables';

export const EMAIL_TABLES: Table[] = [
  { ...personal('emails'), redate: 'UPDATE emails SET notified_at = $1 WHERE notified_at > $1' },
  // These outlive an account by a day, or deleting it would start a recipient's count afresh.
  shared('code_requests'),
];
