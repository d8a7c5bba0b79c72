// npm run bench:bots [-- battleship ladya calibration verdicts | former DIST]
const { former, ...ladya } = require('./bots/ladya');
const { runParts } = require('./support/measure');

runParts({ battleship: require('./bots/battleship'), ...ladya }, { former });
