// A plain `npm test` leaves these out, and CI names them. Some need more than Node; some are slow.
const ONLY_WHEN_NAMED = [
  'browser/',
  'examples/',
  'faults/',
  'pgbouncer/',
  'api/access',
  'api/generated',
  'api/process',
  'database/embedded',
];
const named = process.argv.slice(2).some((argument) => /(^|[\\/])test[\\/]/.test(argument));

/** @type {import('jest').Config} */
module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: named ? [] : ONLY_WHEN_NAMED.map((path) => `<rootDir>/test/${path}`),
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  // The Prisma client and dynamic imports name a TypeScript file by what it compiles to.
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // Jest would leave one of two cores idle.
  maxWorkers: Math.min(require('node:os').availableParallelism(), 4),
  testTimeout: 60_000,
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: {
            legacyDecorator: true,
            decoratorMetadata: true,
            useDefineForClassFields: false,
          },
        },
      },
    ],
  },
};
