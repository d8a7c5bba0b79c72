// These need more than Node (Chromium, Python, PostgreSQL, PgBouncer), so they run only when asked for.
const unasked = ['browser', 'examples', 'faults', 'pgbouncer'].filter(
  (folder) => !process.argv.some((argument) => new RegExp(`test[\\\\/]${folder}`).test(argument)),
);

/** @type {import('jest').Config} */
module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: unasked.map((folder) => `<rootDir>/test/${folder}/`),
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
