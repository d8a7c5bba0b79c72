import { systemCause } from '../platform/runtime/system-error';
import { Unreadable } from '../tools/verify/decode';

/** Why the export at this path could not be read. Any other error is thrown on. */
export function whyUnreadable(error: unknown, path: string): string {
  const source = path === '-' ? 'standard input' : path;
  if (error instanceof Unreadable) {
    return `Cannot read ${source}, line ${error.line}: ${error.message}`;
  }
  const cause = systemCause(error);
  if (cause === undefined) throw error;
  return `Cannot read ${source}: ${cause}.`;
}
