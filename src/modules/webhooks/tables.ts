import { shared, type Table } from '../../platform/database/tables';

// A webhook goes with its destination. Deleting it first would lock the two in the other order.
export const WEBHOOK_TABLES: Table[] = [shared('webhooks')];
