import 'reflect-metadata';
import { once } from 'node:events';
import { createServer } from 'node:tls';
import { Settings } from '../../../src/platform/config/settings';
import type { NameResolver } from '../../../src/platform/outbound/name-resolver';
import { PublicHttpClient } from '../../../src/platform/outbound/public-http-client';
import { busyListener } from '../../support/busy-listener';
import { listenOnLoopback } from '../../support/loopback';
import { hang, useReceivers } from '../../support/receiver';
import { TestRuntime } from '../../support/server';

// Every URL and every answer of the resolver leads to the test's own listener. The only name is
// `localhost`, so even a client that ignored its resolver would send no DNS query.

const listen = useReceivers();
const runtime = new TestRuntime();

function post(url: string, { guarded = false, resolve = async () => ['127.0.0.1'] } = {}) {
  const settings = new Settings({ WEBHOOK_ALLOW_PRIVATE: String(!guarded) });
  const client = new PublicHttpClient({ resolve } as unknown as NameResolver, runtime, settings);
  return client.post(new URL(url), { headers: {}, body: '{}' }, new AbortController().signal);
}

function passTimeLimit() {
  runtime.time += 15_000;
  runtime.fireTimers();
}

const failed = (words: string, status: number | null = null) => ({
  status,
  failure: expect.stringContaining(words),
});

describe('the address guard', () => {
  test.each(['localhost', '127.0.0.1', '127.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'makes no connection to %s',
    async (host) => {
      const receiver = await listen();
      for (const scheme of ['http', 'https']) {
        const outcome = await post(`${scheme}://${host}:${receiver.port}/`, { guarded: true });
        expect(outcome).toMatchObject(failed('not public'));
      }
      expect(receiver.connections).toBe(0);
    },
  );

  test('has no earlier connection or answer to fall back on', async () => {
    const receiver = await listen();
    const url = `http://localhost:${receiver.port}/`;
    const resolve = jest.fn(async () => ['127.0.0.1']);
    expect(await post(url, { resolve })).toMatchObject({ status: 200, failure: null });
    expect(await post(url, { resolve, guarded: true })).toMatchObject(failed('not public'));
    expect(resolve).toHaveBeenCalledTimes(2);
    expect(receiver.connections).toBe(1);
  });
});

test('a name without an address fails, and so does a resolver that hangs', async () => {
  const url = `http://localhost:${(await listen()).port}/`;
  expect(await post(url, { resolve: async () => [] })).toMatchObject(failed('no address'));
  const outcome = post(url, { resolve: () => new Promise(() => {}) });
  passTimeLimit();
  expect(await outcome).toMatchObject(failed('15 seconds'));
});

describe('a name with several addresses', () => {
  const resolve = async () => ['127.0.0.2', '127.0.0.1'];
  const open = [];
  afterEach(() => Promise.all(open.splice(0).map((listener) => listener.close())));

  async function busy(host: string, port?: number) {
    open.push(await busyListener(host, port));
    return open.at(-1);
  }

  async function pass(milliseconds: number) {
    await new Promise(setImmediate);
    runtime.time += milliseconds;
    runtime.fireTimers();
  }

  test('is reached at a later one when the first is silent', async () => {
    const receiver = await listen();
    await busy('127.0.0.2', receiver.port);
    const outcome = post(`http://localhost:${receiver.port}/`, { resolve });
    await pass(250);
    expect(await outcome).toMatchObject({ status: 200 });
    expect(receiver.requests[0].headers.host).toBe(`localhost:${receiver.port}`);
  });

  test('keeps a slow handshake going, up to the time limit', async () => {
    const first = await busy('127.0.0.2');
    await busy('127.0.0.1', first.port);
    const url = `http://localhost:${first.port}/`;
    const hopeless = post(url, { resolve });
    await pass(10_000);
    const slow = post(url, { resolve });
    await pass(5000);
    expect(await hopeless).toMatchObject(failed('15 seconds'));
    first.wake();
    expect(await slow).toMatchObject({ status: 202 });
  });
});

test('a receiver that hangs is cut off', async () => {
  const receiver = await listen(hang);
  const outcome = post(receiver.url);
  await receiver.received(1);
  const closed = once(receiver.requests[0].response, 'close');
  passTimeLimit();
  expect(await outcome).toMatchObject(failed('15 seconds'));
  await closed;
});

test('an endless reply counts by its status, and is cut off', async () => {
  let closed;
  const receiver = await listen(({ response }) => {
    closed = once(response, 'close');
    const pour = () => response.write(Buffer.alloc(65_536));
    response.on('drain', pour);
    pour();
  });
  expect(await post(receiver.url)).toMatchObject({ status: 200, failure: null });
  await closed;
});

test('a redirect is a failure, and is not followed', async () => {
  const target = await listen();
  const receiver = await listen(({ response }) => {
    response.setHeader('Location', target.url);
    return 307;
  });
  expect(await post(receiver.url)).toMatchObject(failed('redirect', 307));
  expect(target.connections).toBe(0);
});

test.each([
  ['huge headers', `HTTP/1.1 200 OK\r\nX: ${'secret'.repeat(5000)}\r\n\r\n`, 'HPE_HEADER_OVERFLOW'],
  ['another protocol', 'SSH-2.0-secret\r\n', 'could not be read as HTTP'],
  ['an upgrade', 'HTTP/1.1 101 X\r\nConnection: upgrade\r\nUpgrade: secret\r\n\r\n', 'closed'],
  ['nothing', '', 'ECONNRESET'],
])('a reply of %s is a failure that does not quote it', async (_, reply, words) => {
  const receiver = await listen(({ response }) => void response.socket!.end(reply));
  const outcome = await post(receiver.url);
  expect(outcome).toMatchObject(failed(words));
  expect(outcome.failure).not.toContain('secret');
});

test('an https URL is never called in the clear', async () => {
  const receiver = await listen();
  expect(await post(receiver.url.replace('http', 'https'))).toMatchObject(failed('EPROTO'));
  expect(receiver.requests).toEqual([]);
});

test('an https receiver is told which name was called', async () => {
  const SNICallback = jest.fn((_, done) => done(new Error('No certificate')));
  const receiver = createServer({ SNICallback });
  await post(`https://localhost:${await listenOnLoopback(receiver)}/`);
  receiver.close();
  expect(SNICallback).toHaveBeenCalledWith('localhost', expect.anything());
});
