import {
  type FieldError,
  Problem,
  type ProblemCode,
  type ProblemExtras,
  PROBLEMS,
} from '../../platform/http/problem';
import { PROBLEM_TYPE, type ProblemBody, problemBody } from '../../platform/http/problem-reply';
import type { Shared } from '../../platform/openapi/parts';
import {
  array,
  choice,
  integer,
  type Json,
  mapValues,
  model,
  nullable,
  pascalCase,
  text,
} from '../../platform/schema/schema';
import { BATTLESHIP_REFUSALS } from '../../rulesets/battleship/rules/types';
import { LADYA_REFUSALS } from '../../rulesets/ladya/rules/types';

const PROBLEM = model<ProblemBody>('Problem', 'Every error, as RFC 9457 has it.', {
  type: text('', { format: 'uri' }),
  title: text(''),
  status: integer(400),
  code: choice(Object.keys(PROBLEMS) as ProblemCode[]).describe('Stable: the field to switch on.'),
  detail: text('').describe('The cause and what to do about it, in English.'),
  errors: array(
    model<FieldError>('FieldError', 'What is wrong with one field.', {
      pointer: text('').describe(
        'A JSON pointer into the body, or `/` and the name of a parameter.',
      ),
      detail: text(''),
    }),
  ),
  rule: nullable(choice<string>([...BATTLESHIP_REFUSALS, ...LADYA_REFUSALS])).describe(
    'Why a cell, a fleet or a move was refused. Stable, so that a client can translate it.',
  ),
  cells: nullable(array(text(''))).describe('With `rule`, the cells or holes concerned.'),
});

const breach = (rule: string, ...cells: string[]): ProblemExtras => ({ breach: { rule, cells } });
const NOT_KNOWN = '"colour" is not known here.';

/** A typical `detail` for each code. */
const SAMPLES: Record<ProblemCode, [detail: string, extras?: ProblemExtras]> = {
  'invalid-request': [NOT_KNOWN, { errors: [{ pointer: '/colour', detail: NOT_KNOWN }] }],
  unauthenticated: ['The token is unknown, expired or revoked.'],
  forbidden: ['Only the players of this game can do that.'],
  'not-found': ['Nothing has this id. Check that it was copied whole.'],
  'wrong-status': ['The game is finished. Moves are made in an active game.'],
  'stale-ply': ['The game is at ply 13, not 12. Read it again before you move.'],
  'wrong-phase': ['Both fleets must be placed first.', breach('fleets-not-placed')],
  'not-your-turn': ['It is not your turn. Wait for your opponent to move.'],
  'name-taken': ['The name "anna" is taken. Choose another, or sign in.'],
  'draw-not-allowed': ['Battleship has no draws. Play on or resign.'],
  'request-in-progress': ['Retry shortly, with the same Idempotency-Key.'],
  'quota-exceeded': ['You may have 500 unfinished games. Finish or abort one first.'],
  'cursor-expired': ['The feed no longer reaches this cursor. Start again at "after=now".'],
  'too-large': ['The body is larger than this server accepts.'],
  'unsupported-media-type': ['Send the body as JSON.'],
  'bad-cell': ['Rows run from 1 to 10.', breach('row-off-board')],
  'cell-already-known': ['You have already fired at B4.', breach('already-fired-at', 'B4')],
  'illegal-fleet': ['Ships may not touch, even at a corner.', breach('ships-touch', 'A1', 'B2')],
  'illegal-move': ['There is no sailor at m3.', breach('no-sailor', 'm3')],
  'idempotency-key-reused': ['This Idempotency-Key was used for another path or body.'],
  'rate-limited': ['Wait as long as Retry-After says.'],
  'internal-error': ['The server failed. Retry with the same Idempotency-Key.'],
  unavailable: ['The database is not answering. Retry shortly, with the same Idempotency-Key.'],
};

const RETRY_AFTER = {
  'Retry-After': { description: 'Seconds to wait.', required: true, schema: integer(1).json },
};

const rateHeader = (description: string): Json => ({
  description,
  required: true,
  schema: text('').json,
});

const HEADERS: Record<number, Json> = {
  401: { 'WWW-Authenticate': { required: true, schema: choice(['Bearer']).json } },
  429: {
    ...RETRY_AFTER,
    RateLimit: rateHeader('The limit, what remains of it, and the seconds until it is renewed.'),
    'RateLimit-Policy': rateHeader('The limit, its quota, and its window in seconds.'),
  },
  503: RETRY_AFTER,
};

/** One response for each status that these codes have. */
export function problemResponses(codes: readonly ProblemCode[], shared: Shared): Json {
  const byStatus: Record<string, ProblemCode[]> = {};
  for (const code of new Set(codes)) (byStatus[PROBLEMS[code].status] ??= []).push(code);
  return mapValues(byStatus, (group) => {
    const response = problemResponse(group, shared);
    if (group.length > 1) return response;
    const name = pascalCase(group[0]);
    shared.responses[name] = response;
    return { $ref: `#/components/responses/${name}` };
  });
}

function problemResponse(codes: readonly ProblemCode[], shared: Shared): Json {
  const examples = codes.map((code): [string, Json] => {
    shared.examples[code] = { value: problemBody(new Problem(code, ...SAMPLES[code])) };
    return [code, { $ref: `#/components/examples/${code}` }];
  });
  const narrowed = { type: 'object', required: ['code'], properties: { code: choice(codes).json } };
  return {
    description: codes.map((code) => `\`${code}\`: ${PROBLEMS[code].title}.`).join(' '),
    headers: HEADERS[PROBLEMS[codes[0]].status],
    content: {
      [PROBLEM_TYPE]: {
        schema: { allOf: [PROBLEM.json, narrowed] },
        examples: Object.fromEntries(examples),
      },
    },
  };
}
