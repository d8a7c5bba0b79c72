/** The real value, or the tiny one when bench/smoke.js only checks that the code still runs. */
const sized = (real, tiny) => (process.env.BENCH_SMOKE ? tiny : real);

module.exports = { sized };
