import { NameResolver } from '../../../src/platform/outbound/name-resolver';

// Every channel is a stand-in: no query leaves the process.

const resolve = (channel, name: string, signal = new AbortController().signal) =>
  new NameResolver(() => channel).resolve(name, signal);

test('a name with addresses of one family only has those', async () => {
  const channel = {
    resolve4: () => Promise.reject(new Error('ENODATA')),
    resolve6: async () => ['::1'],
  };
  expect(await resolve(channel, 'receiver.test')).toEqual(['::1']);
});

test('localhost needs no query', async () => {
  expect(await resolve({}, 'localhost')).toEqual(['127.0.0.1', '::1']);
});

test('an abort cancels queries that are never answered', async () => {
  let cancel;
  const query = new Promise((_, reject) => (cancel = reject));
  const attempt = new AbortController();
  const channel = { resolve4: () => query, resolve6: () => query, cancel };
  const addresses = resolve(channel, 'receiver.test', attempt.signal);
  attempt.abort();
  expect(await addresses).toEqual([]);
});
