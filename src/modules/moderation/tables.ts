import { shared, type Table } from '../../platform/database/tables';

// Reports and the log outlive the accounts that they name, and are pruned by age.
export const MODERATION_TABLES: Table[] = ['invitations', 'reports', 'moderation_log'].map(shared);
