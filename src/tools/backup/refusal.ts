import { systemCause } from '../../platform/runtime/system-error';

/** Why a backup cannot be written or restored, as the end of a sentence. */
export class BackupRefusal extends Error {
  override readonly name = 'BackupRefusal';
}

export const damaged = (detail: string): BackupRefusal =>
  new BackupRefusal(`the file is damaged (${detail})`);

export const tooNew = (what: string): BackupRefusal =>
  new BackupRefusal(`the file has ${what}, which needs a newer release of Flotilla`);

/** Puts the file system's complaint into words, and leaves any other error as it is. */
export function inWords(error: unknown): unknown {
  const cause = systemCause(error);
  return cause === undefined ? error : new BackupRefusal(cause);
}
