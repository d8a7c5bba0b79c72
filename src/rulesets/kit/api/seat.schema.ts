import { named, Schema } from '../../../platform/schema/schema';
import type { Seat } from '../rules/seat';

export const SEAT = named(
  'Seat',
  'Seat 0 created the game, and seat 1 joined it.',
  new Schema<Seat>({ type: 'integer', enum: [0, 1] }, 0),
);
