// Loads packages once for each worker, where Jest would load them for each test file. Nest, Prisma
// and PGlite take seconds to load and to warm up. The project's own modules are still new in each file.
const { isBuiltin } = require('node:module');
const { join } = require('node:path');
const { default: Runtime } = require('jest-runtime');

/** Never torn down, because a package may require more at any time. */
let packages;

const isPackage = (name = '.') => /^[@\w]/.test(name) && !name.includes(':') && !isBuiltin(name);

/** It holds nothing but the validators that it has compiled from openapi.json. */
const isContract = (from, name = '') => join(from, '..', name) === join(__dirname, 'contract');

module.exports = class extends Runtime {
  constructor(...args) {
    super(...args);
    packages ??= new Runtime(...args);
  }

  requireModule(from, name, options, isActual) {
    return !options?.isInternalModule && (isPackage(name) || isContract(from, name))
      ? packages.requireModule(from, name, options, isActual)
      : super.requireModule(from, name, options, isActual);
  }
};
