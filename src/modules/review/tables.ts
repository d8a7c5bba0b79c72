import { derived, type Table } from '../../platform/database/tables';

export const REVIEW_TABLES: Table[] = [derived('reviews')];
