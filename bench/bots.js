// npm run bench:bots [-- battleship battleship-review ladya calibration verdicts | former DIST | battleship-former DIST]
const { against, strength } = require('./bots/battleship');
const { former, ...ladya } = require('./bots/ladya');
const { runParts } = require('./support/measure');

runParts(
  { battleship: strength, 'battleship-review': require('./bots/battleship-review'), ...ladya },
  { former, 'battleship-former': against },
);
