// Writes openapi.json from the built code. Run it as `npm run openapi`.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const prettier = require('prettier');
const { describeOffline } = require('../dist/app/openapi/offline');

async function write(filepath) {
  const json = JSON.stringify(await describeOffline());
  const style = await prettier.resolveConfig(filepath);
  writeFileSync(filepath, await prettier.format(json, { ...style, filepath }));
}

write(join(__dirname, '..', 'openapi.json'));
