import { getSystemErrorMap } from 'node:util';

/** Why a backup cannot be written or restored, as the end of a sentence. */
export class BackupRefusal extends Error {
  override readonly name = 'BackupRefusal';
}

export const damaged = (detail: string): BackupRefusal =>
  new BackupRefusal(`the file is damaged (${detail})`);

/** Puts the file system's complaint into words, and leaves any other error as it is. */
export function inWords(error: unknown): unknown {
  const { errno = 0, syscall } = error as NodeJS.ErrnoException;
  const [code, cause] = getSystemErrorMap().get(errno) ?? [];
  if (syscall === undefined || cause === undefined) return error;
  return new BackupRefusal(code === 'EISDIR' ? 'it is a folder' : cause);
}
