import 'reflect-metadata';
import { once } from 'node:events';
import { Settings } from '../../../src/platform/config/settings';
import type { NameResolver } from '../../../src/platform/outbound/name-resolver';
import { PublicHttpClient } from '../../../src/platform/outbound/public-http-client';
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
