// Loads the server and its packages once for each worker, where Jest would load them for each test
// file. They take seconds to load, and longer to warm up. The tests' helpers are new in each file.
const { readFileSync } = require('node:fs');
const { isBuiltin } = require('node:module');
const { join, sep } = require('node:path');
const { default: Runtime } = require('jest-runtime');

const SOURCE = join(__dirname, '..', '..', 'src') + sep;
/** It holds nothing but the validators that it has compiled from openapi.json. */
const CONTRACT = join(__dirname, 'contract');

/** Never torn down, because a module may require more at any time. */
let shared;

const isPackage = (name) => /^[@\w]/.test(name) && !name.includes(':') && !isBuiltin(name);

module.exports = class extends Runtime {
  /** A mock reaches only modules that are loaded after it, so its file has a server of its own. */
  #mocks;

  constructor(config, environment, resolver, transformer, cache, coverage, testPath, ...rest) {
    const args = [config, environment, resolver, transformer, cache, coverage, testPath, ...rest];
    super(...args);
    shared ??= new Runtime(...args);
    this.#mocks = /jest\.(mock|doMock)\(/.test(readFileSync(testPath, 'utf8'));
  }

  requireModule(from, name, options, isActual) {
    return !options?.isInternalModule && this.#isShared(from, name)
      ? shared.requireModule(from, name, options, isActual)
      : super.requireModule(from, name, options, isActual);
  }

  #isShared(from, name = '.') {
    const path = join(from, '..', name);
    return isPackage(name) || path === CONTRACT || (path.startsWith(SOURCE) && !this.#mocks);
  }
};
