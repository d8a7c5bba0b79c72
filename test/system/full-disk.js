// Preloaded into a server: while the file that FULL_DISK names exists, no write to a file succeeds.
const fs = require('node:fs');

const { writeSync } = fs;
fs.writeSync = (descriptor, ...rest) => {
  if (descriptor <= 2 || !fs.existsSync(process.env.FULL_DISK))
    return writeSync(descriptor, ...rest);
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
};
