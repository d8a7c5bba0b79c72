// npm run bench:bots [-- battleship ladya]
const { runParts } = require('./support/measure');

runParts({ battleship: require('./bots/battleship'), ladya: require('./bots/ladya') });
