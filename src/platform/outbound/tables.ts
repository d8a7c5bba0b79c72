import { personal, shared, type Table } from '../database/tables';

export const OUTBOUND_TABLES: Table[] = [
  {
    ...personal('destinations'),
    redate: `
      UPDATE destinations SET leased_until = $1
      WHERE leased_until > $1::timestamptz + interval '2 minutes'`,
  },
  // They go with their destination.
  {
    ...shared('deliveries'),
    redate: `
      UPDATE deliveries SET due_at = $1 WHERE due_at > $1 AND greatest(created_at, attempted_at) > $1`,
  },
];
