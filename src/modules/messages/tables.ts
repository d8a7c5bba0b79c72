import { personal, type Table } from '../../platform/database/tables';

export const MESSAGE_TABLES: Table[] = [personal('messages')];
