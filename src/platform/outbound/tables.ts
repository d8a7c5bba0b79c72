import { personal, shared, type Table } from '../database/tables';

export const OUTBOUND_TABLES: Table[] = [
  personal('destinations'),
  // They go with their destination.
  shared('deliveries'),
];
