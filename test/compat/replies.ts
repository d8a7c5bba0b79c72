import type { TestServer } from '../support/server';

/** Sends recorded requests again. A reply may have new fields, but nothing lost or changed. */
export async function expectSameReplies(
  server: TestServer,
  tokens: Record<string, string>,
  exchanges,
) {
  for (const { by, method, path, body, headers, ...recorded } of exchanges) {
    const response = await fetch(server.url + path, {
      method,
      body: JSON.stringify(body),
      headers: {
        ...headers,
        ...(body && { 'Content-Type': 'application/json' }),
        ...(by && { Authorization: `Bearer ${tokens[by]}` }),
      },
    });
    const lines = (await response.text()).split('\n').filter(Boolean);
    const reply = { status: response.status, values: lines.map((line) => JSON.parse(line)) };
    // A problem's code is promised, and its wording is not.
    if (recorded.status >= 400) recorded.values = [{ code: recorded.values[0].code }];
    expect({ [`${by} ${path}`]: reply }).toMatchObject({ [`${by} ${path}`]: recorded });
  }
}
