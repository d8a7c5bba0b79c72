import { bulky, type Table } from '../../platform/database/tables';

export const MESSAGE_TABLES: Table[] = [bulky('messages')];
