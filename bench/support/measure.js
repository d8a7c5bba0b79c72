const os = require('node:os');

const percentile = (values, share) =>
  Float64Array.from(values).sort()[Math.ceil(share * values.length) - 1];

const spread = (times) =>
  `p50 ${percentile(times, 0.5).toFixed(1)} ms, p99 ${percentile(times, 0.99).toFixed(1)} ms (${times.length} samples)`;

/** Calls `work(item, worker)` for 0 to `count` - 1, with this many workers. */
async function inParallel(workers, count, work) {
  let next = 0;
  await Promise.all(
    workers.map(async (worker) => {
      while (next < count) await work(next++, worker);
    }),
  );
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Runs the parts named on the command line, or else all the usual ones. */
async function runParts(usual, long = {}) {
  const parts = { ...usual, ...long };
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !Object.hasOwn(parts, name));
  if (unknown)
    throw new Error(`No part "${unknown}". There are: ${Object.keys(parts).join(', ')}.`);
  console.log(
    `Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}`,
  );
  for (const name of named.length > 0 ? named : Object.keys(usual)) await parts[name]();
}

module.exports = { inParallel, percentile, runParts, spread, times };
