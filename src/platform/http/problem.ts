import type { Breach, Refusal, RefusalCode } from '../../rulesets/kit/rules/refusal';

export type ProblemCode =
  | RefusalCode
  | 'unauthenticated'
  | 'name-taken'
  | 'request-in-progress'
  | 'quota-exceeded'
  | 'cursor-expired'
  | 'too-large'
  | 'unsupported-media-type'
  | 'idempotency-key-reused'
  | 'rate-limited'
  | 'unavailable'
  | 'internal-error';

export interface FieldError {
  /** A JSON pointer into the body, or `/` and the name of a query parameter or header. */
  readonly pointer: string;
  readonly detail: string;
}

export interface ProblemExtras {
  readonly errors?: readonly FieldError[];
  readonly breach?: Breach;
  readonly retryAfterSeconds?: number;
}

/** A request that cannot be met, thrown from any layer. `http/` gives it a status and a body. */
export class Problem extends Error {
  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly extras: ProblemExtras = {},
  ) {
    super(detail);
  }

  static from(refusal: Refusal): Problem {
    return new Problem(refusal.code, refusal.detail, { breach: refusal.breach });
  }

  static inFields(errors: readonly FieldError[]): Problem {
    return new Problem('invalid-request', errors.map((error) => error.detail).join(' '), {
      errors,
    });
  }

  static inField(name: string, detail: string): Problem {
    return Problem.inFields([{ pointer: `/${name}`, detail }]);
  }
}
