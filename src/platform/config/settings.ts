import { isIP } from 'node:net';
import { SECOND } from '../primitives/duration';
import { StartupError } from './startup-error';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

type Environment = Readonly<Record<string, string | undefined>>;

/** Everything that a host can set, read once from the environment. See docs/hosting/settings.md. */
export class Settings {
  readonly port: number;
  readonly host: string;
  readonly databaseUrl: string | null;
  readonly databaseListenUrl: string | null;
  /** Undefined leaves it to the URL's `connection_limit`, or to the default. */
  readonly databasePoolSize: number | undefined;
  readonly dataDir: string;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  readonly maxBodyBytes: number;
  readonly requestTimeout: number;
  readonly trustedProxies: readonly string[];
  readonly webhookAllowPrivate: boolean;
  /** `Infinity` with `RATE_LIMITS=off`. */
  readonly limits: {
    readonly unfinishedGames: number;
    readonly tokens: number;
    readonly webhooks: number;
    readonly streams: number;
    readonly exports: number;
    readonly nodeExports: number;
    readonly passwordQueue: number;
    readonly waitingWrites: number;
    readonly messages: number;
  };
  /** `Infinity` with `RATE_LIMITS=off`. */
  readonly rates: {
    readonly player: number;
    readonly anonymous: number;
    readonly signUps: number;
    readonly failedSignIns: number;
    readonly vacations: number;
  };

  constructor(environment: Environment) {
    const read = new SettingReader(environment);
    this.port = read.integer('PORT', 3000, 0, 65_535);
    this.host = read.text('HOST') ?? '127.0.0.1';
    this.databaseUrl = read.postgresUrl('DATABASE_URL');
    this.databaseListenUrl = read.postgresUrl('DATABASE_LISTEN_URL') ?? this.databaseUrl;
    this.databasePoolSize = read.integer('DATABASE_POOL_SIZE', 0, 2, 1000) || undefined;
    this.dataDir = read.text('DATA_DIR') ?? './data';
    this.logLevel = read.choice('LOG_LEVEL', 'info', LOG_LEVELS);
    this.maxBodyBytes = read.integer('MAX_BODY_BYTES', 64 * 1024, 1024);
    this.requestTimeout = read.integer('REQUEST_TIMEOUT_SECONDS', 10, 1, 3600) * SECOND;
    this.trustedProxies = read.addressRanges('TRUST_PROXY');
    this.webhookAllowPrivate = read.boolean('WEBHOOK_ALLOW_PRIVATE', false);

    const limited = read.boolean('RATE_LIMITS', true);
    const limit = (name: string, fallback: number): number => {
      const value = read.integer(name, fallback, 1);
      return limited ? value : Infinity;
    };
    this.limits = {
      unfinishedGames: limit('MAX_UNFINISHED_GAMES', 500),
      tokens: limit('MAX_TOKENS', 50),
      webhooks: limit('MAX_WEBHOOKS', 10),
      streams: limit('MAX_STREAMS', 20),
      exports: limit('MAX_EXPORTS', 10),
      nodeExports: limit('MAX_NODE_EXPORTS', 500),
      passwordQueue: limit('MAX_PASSWORD_QUEUE', 100),
      waitingWrites: limit('MAX_WAITING_WRITES', 500),
      messages: limit('MAX_MESSAGES', 1000),
    };
    this.rates = {
      player: limit('MAX_PLAYER_REQUESTS', 1200),
      anonymous: limit('MAX_ANONYMOUS_REQUESTS', 300),
      signUps: limit('MAX_SIGN_UPS', 60),
      failedSignIns: limit('MAX_FAILED_SIGN_INS', 10),
      vacations: limit('MAX_VACATIONS', 20),
    };
  }
}

function isAddressRange(text: string): boolean {
  const [, address = '', prefix = '1'] = /^([\da-f.:]+)(?:\/(\d+))?$/i.exec(text) ?? [];
  const version = isIP(address);
  return version !== 0 && Number(prefix) >= 1 && Number(prefix) <= (version === 4 ? 32 : 128);
}

class SettingReader {
  constructor(private readonly environment: Environment) {}

  /** Env files leave stray spaces and quotes behind, and an empty value means "not set". */
  text(name: string): string | null {
    return this.environment[name]?.trim().replace(/^(["'])(.*)\1$/, '$2') || null;
  }

  integer(name: string, fallback: number, min: number, max = 1_000_000_000): number {
    const text = this.text(name);
    if (text === null) return fallback;
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw this.wrong(name, `a whole number from ${min} to ${max}`);
  }

  choice<T extends string>(name: string, fallback: T, choices: readonly T[]): T {
    const text = this.text(name)?.toLowerCase() ?? fallback;
    const choice = choices.find((candidate) => candidate === text);
    if (choice === undefined) throw this.wrong(name, `one of ${choices.join(', ')}`);
    return choice;
  }

  boolean(name: string, fallback: boolean): boolean {
    const text = this.text(name)?.toLowerCase();
    if (text === undefined) return fallback;
    if (['on', 'true', 'yes', '1'].includes(text)) return true;
    if (['off', 'false', 'no', '0'].includes(text)) return false;
    throw this.wrong(name, 'on or off (true or false)');
  }

  postgresUrl(name: string): string | null {
    const text = this.text(name);
    if (text === null || /^postgres(ql)?:\/\//.test(text)) return text;
    // The value is not repeated: it may hold a password.
    throw new StartupError(`${name} must look like postgres://user:password@host:5432/database.`);
  }

  addressRanges(name: string): string[] {
    const ranges = this.text(name)?.match(/[^\s,]+/g) ?? [];
    if (ranges.every(isAddressRange)) return ranges;
    throw this.wrong(name, 'IP addresses or ranges, such as 127.0.0.1,10.0.0.0/8');
  }

  private wrong(name: string, expected: string): StartupError {
    return new StartupError(`${name} must be ${expected}, not ${JSON.stringify(this.text(name))}.`);
  }
}
