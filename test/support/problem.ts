interface Reply {
  status: number;
  headers: Record<string, string>;
  body: any;
}

/** Checks that a reply is a whole RFC 9457 problem with this status and code, and returns it. */
export async function refused(call: Reply | PromiseLike<Reply>, status: number, code: string) {
  const reply = await call;
  expect(reply.body).toMatchObject({
    type: expect.any(String),
    title: expect.any(String),
    status,
    code,
    detail: expect.stringMatching(/\S/),
  });
  expect(reply.status).toBe(status);
  expect(reply.headers['content-type']).toMatch(/^application\/problem\+json/);
  return reply.body;
}

/** Checks that a reply is a 400 that points at exactly these fields. */
export async function refusedFor(call: PromiseLike<Reply>, ...pointers: string[]) {
  const problem = await refused(call, 400, 'invalid-request');
  expect(problem.errors.map((error) => error.pointer).sort()).toEqual(pointers.sort());
  return problem;
}

/** How racing requests ended, in no particular order: each one's problem code or status. */
export async function outcomes(calls: PromiseLike<Reply>[]) {
  const replies = await Promise.all(calls);
  return replies.map(({ status, body }) => body.code ?? String(status)).sort();
}
