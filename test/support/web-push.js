// Jest cannot `require` an ES module, so this has Node's own loader do it.
const { runInThisContext } = require('node:vm');

const { createRequire } = runInThisContext('process').getBuiltinModule('node:module');
module.exports = { ...createRequire(__filename)('web-push') };
