// Preloaded into a server, so that nothing it writes is synced to disk.
const fs = require('node:fs');

fs.fsyncSync = () => {};
const { open } = fs.promises;
fs.promises.open = async (...args) => Object.assign(await open(...args), { sync: async () => {} });
