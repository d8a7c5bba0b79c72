// The `flotilla` command, as `npm start` runs it.
// npm hands SIGTERM to the shell between itself and this process. Some shells, such as Debian's, die
// of it without passing it on, so the loss of the parent stands for the signal.
const parent = process.ppid;
const watch = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(watch);
  process.kill(process.pid, 'SIGTERM');
}, 100).unref();

require('../dist/cli/main.js');
