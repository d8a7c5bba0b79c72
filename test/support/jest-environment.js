// All the files that a worker runs get the same global object, so that they can share packages
// (see jest-runtime.js). Jest would make one for each file.
const vm = require('node:vm');
const { TestEnvironment } = require('jest-environment-node');

let shared;

/** Jest puts its global object behind a proxy, which slows down every use of `Math` or `Promise`. */
function withPlainGlobal(create) {
  const { createContext } = vm;
  vm.createContext = () => createContext(vm.constants.DONT_CONTEXTIFY);
  try {
    return create();
  } finally {
    vm.createContext = createContext;
  }
}

class WorkerEnvironment extends TestEnvironment {
  #variables;

  async setup() {
    this.#variables = { ...this.global.process.env };
  }

  async teardown() {
    const { global } = this;
    this.fakeTimersModern.useRealTimers();
    global.process.env = this.#variables;
    // The test framework is loaded anew for each file, and must not find the last one's state.
    for (const key of Object.getOwnPropertySymbols(global)) {
      if (['EVENT_HANDLERS', 'JEST_STATE_SYMBOL'].includes(key.description)) delete global[key];
    }
  }
}

// Jest calls this with `new`.
module.exports = function (config, context) {
  shared ??= withPlainGlobal(() => new WorkerEnvironment(config, context));
  Object.assign(shared.global, config.projectConfig.globals);
  return shared;
};
