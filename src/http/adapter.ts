import { randomUUID } from 'node:crypto';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import type { Log } from '../log';
import { Problem } from '../problem';
import type { Settings } from '../settings';
import { parseJsonBody } from './input';
import { PROBLEM_TYPE, problemBody, sendProblem } from './problem-reply';

/** Fastify, set up so that even what never reaches Nest is answered with a problem. */
export function createAdapter(settings: Settings, log: Log): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: settings.maxBodyBytes,
    http: { requireHostHeader: false },
    genReqId: () => randomUUID(),
    // Requests that arrive during a shutdown are served; Fastify's own 503 is no problem reply.
    return503OnClosing: false,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: (_error: FastifyError, _request: unknown, reply: FastifyReply) =>
      sendProblem(reply, new Problem('invalid-request', 'The URL is malformed or too long.')),
    clientErrorHandler: answerBrokenHttp,
  });
  adapter.enableCors({
    origin: '*',
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'DELETE'],
    exposedHeaders: ['ETag', 'Retry-After'],
    maxAge: 86_400,
    strictPreflight: false,
  });

  const fastify: FastifyInstance = adapter.getInstance();
  fastify.decorateRequest('caller', null);
  takeOverNodeRefusals(fastify);
  readJsonBodies(fastify);
  logRequests(fastify, log);
  return adapter;
}

/** Node would refuse these two by itself, with an empty body. */
function takeOverNodeRefusals(fastify: FastifyInstance): void {
  fastify.server.on('checkExpectation', ({ socket }: IncomingMessage) =>
    hangUpWith(socket, new Problem('invalid-request', 'Leave the "Expect" header out.')),
  );
  fastify.addHook('onRequest', ({ raw }, reply, done) => {
    if (raw.headers.host !== undefined || raw.httpVersion === '1.0') return done();
    sendProblem(reply, new Problem('invalid-request', 'Send a "Host" header.'));
  });
}

function readJsonBodies(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (request, body, done) => {
    // Many clients label an empty POST as a form or as text.
    const isJson = /^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '');
    if (!isJson && body.length > 0) {
      return done(Object.assign(new Error('Not JSON'), { statusCode: 415 }));
    }
    try {
      done(null, parseJsonBody(body));
    } catch (problem) {
      done(problem as Problem);
    }
  });
}

function logRequests(fastify: FastifyInstance, log: Log): void {
  fastify.addHook('onResponse', (request, reply, done) => {
    log.info('request', {
      requestId: request.id,
      method: request.method,
      // A query string may hold an invite or a token.
      path: request.url.split('?', 1)[0],
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
      playerId: request.caller?.playerId,
    });
    done();
  });
}

function answerBrokenHttp(error: Error & { code?: string }, socket: Socket): void {
  if (!socket.writable || error.code === 'ECONNRESET') return void socket.destroy();
  hangUpWith(socket, brokenHttpProblem(error.code));
}

function hangUpWith(socket: Socket, problem: Problem): void {
  const body = problemBody(problem);
  const text = JSON.stringify(body);
  const head = [
    `HTTP/1.1 ${body.status} ${STATUS_CODES[body.status]}`,
    `Content-Type: ${PROBLEM_TYPE}`,
    `Content-Length: ${Buffer.byteLength(text)}`,
    'Access-Control-Allow-Origin: *',
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${text}`, () => socket.destroy());
}

function brokenHttpProblem(code: string | undefined): Problem {
  switch (code) {
    case 'HPE_HEADER_OVERFLOW':
      return new Problem('too-large', 'The URL and headers are larger than this server accepts.');
    case 'HPE_INVALID_URL':
      return new Problem('invalid-request', 'Percent-encode the URL: it must be plain ASCII.');
    default:
      return new Problem('invalid-request', 'The request is not valid HTTP.');
  }
}
