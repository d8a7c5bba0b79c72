import pino from 'pino';
import type { Settings } from './settings';

type Fields = Readonly<Record<string, unknown>>;

/** One JSON object a line. Callers pass ids and paths, never bodies, headers or query strings. */
export class Log {
  private readonly logger: pino.Logger;

  constructor(level: Settings['logLevel'], destination?: pino.DestinationStream) {
    this.logger = pino(
      {
        level,
        base: undefined,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
      },
      destination,
    );
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.logger.warn(fields, message);
  }

  /** Only the stack is kept: a database error's other fields quote the row, secrets and all. */
  error(message: string, error: unknown, fields: Fields = {}): void {
    const stack = error instanceof Error ? (error.stack ?? error.message) : String(error);
    this.logger.error({ ...fields, error: stack }, message);
  }
}
