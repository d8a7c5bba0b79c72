import { shared, type Table } from '../../platform/database/tables';

// A deleted player is taken off each ladder as they depart, so that the gap is closed.
export const LADDER_TABLES: Table[] = ['ladder_places', 'ladder_games'].map(shared);
