import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { describeOffline } from '../../src/app/openapi/offline';
import { checkValue, DOCUMENT_FILE, readDocument, resolved } from '../support/contract';

const document = readDocument();
const operations = Object.values<any>({ ...document.paths, ...document.webhooks }).flatMap((item) =>
  Object.values<any>(item),
);

const run = (...args: string[]) =>
  spawnSync(process.execPath, args, {
    cwd: dirname(DOCUMENT_FILE),
    encoding: 'utf8',
    env: { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' },
  });

describe('openapi.json', () => {
  it('is up to date: if not, run `npm run openapi`', async () => {
    expect(document).toEqual(JSON.parse(JSON.stringify(await describeOffline())));
  });

  it('is also what the built server describes, whose compiler reflects other types', () => {
    const print =
      "require('./dist/app/openapi/offline').describeOffline().then(JSON.stringify).then(console.log)";
    expect(JSON.parse(run('-e', print).stdout)).toEqual(document);
  });

  it("passes Redocly's recommended rules, with no warning", () => {
    const { status, stdout, stderr } = run(
      'node_modules/@redocly/cli/bin/cli.js',
      'lint',
      'openapi.json',
      '--format=stylish',
    );
    expect({ status, report: stdout + stderr }).toEqual({
      status: 0,
      report: expect.stringContaining('is valid'),
    });
  });

  it('generates types with nothing left vague', () => {
    const { status, stdout } = run('node_modules/openapi-typescript/bin/cli.js', 'openapi.json');
    expect(status).toBe(0);
    const vague = stdout
      .replace(/\/\*\*.*?\*\/|"[^"]*"/gs, '')
      // The generator says this of any reply's other headers.
      .replace(/headers: \{[^}]*\[name: string\]: unknown;/g, '')
      .replace('export type $defs = Record<string, never>', '')
      .match(/.*\b(any|unknown|object|Object|Function|Record|Omit)\b.*/g);
    expect(stdout).toContain('ShotFiredEvent: {');
    expect(vague).toBeNull();
  });

  it('gives every body an example that fits its schema', () => {
    for (const { operationId, requestBody, responses } of operations) {
      const parts = [requestBody, ...Object.values(responses)].map(resolved);
      for (const media of parts.flatMap((part) => Object.values<any>(part?.content ?? {}))) {
        // JSON cannot hold an example of a picture or a Parquet file.
        if (media.schema.format === 'binary') continue;
        const listed = Object.values(media.examples ?? {}).map((one) => resolved(one).value);
        const examples = media.example ? [media.example] : listed;
        expect([operationId, examples.length]).not.toEqual([operationId, 0]);
        for (const example of examples) checkValue(media.schema, example, operationId);
      }
    }
  });

  it('describes the body of every success that has one', () => {
    const bare = operations.filter(({ responses }) =>
      [200, 201].some((status) => responses[status] && !responses[status].content),
    );
    expect(bare).toEqual([]);
  });

  it.each(['Move', 'Event', 'Game', 'State', 'Orders', 'TimeControl', 'NewTimeControl'])(
    'tells the members of %s apart by their tag',
    (name) => {
      const { oneOf, discriminator } = document.components.schemas[name];
      expect(Object.values(discriminator.mapping)).toEqual(oneOf.map(({ $ref }) => $ref));
      for (const [tag, $ref] of Object.entries(discriminator.mapping)) {
        expect(resolved({ $ref }).properties[discriminator.propertyName].enum).toEqual([tag]);
      }
    },
  );

  it('closes requests to unknown fields, and leaves replies open', () => {
    const { NewGame, ShotMove, Step, Game, Problem, ShotFiredEvent } = document.components.schemas;
    for (const request of [NewGame, ShotMove, Step])
      expect(request.additionalProperties).toBe(false);
    for (const reply of [Game, Problem, ShotFiredEvent])
      expect(reply).not.toHaveProperty('additionalProperties');
  });
});
