// Preloaded into a node. Puts `Date` off by the milliseconds in the file that CLOCK_SHIFT_FILE
// names, as a wrong system clock would. Timers and `performance.now()` go on steadily.
const { readFileSync } = require('node:fs');

const read = () => Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8'));
let shift = read();
setInterval(() => (shift = read()), 50).unref();

const trueNow = Date.now;
Date.now = () => trueNow() + shift;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, subclass) =>
    Reflect.construct(target, args.length > 0 ? args : [Date.now()], subclass),
});
