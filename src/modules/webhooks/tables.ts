import { personal, type Table } from '../../platform/database/tables';

export const WEBHOOK_TABLES: Table[] = [personal('webhooks')];
