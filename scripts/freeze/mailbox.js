const { once } = require('node:events');
const { simpleParser } = require('mailparser');
const { SMTPServer } = require('smtp-server');

/** An SMTP server on a loopback port. */
class Mailbox {
  /** The text of the latest mail, by recipient. */
  latest = {};
  #smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onData: (stream, { envelope }, done) =>
      simpleParser(stream).then(({ text }) => {
        this.latest[envelope.rcptTo[0].address] = text;
        done();
      }, done),
  });

  get env() {
    const { port } = this.#smtp.server.address();
    return { SMTP_URL: `smtp://127.0.0.1:${port}`, MAIL_FROM: 'club@example.com' };
  }

  start = () => once(this.#smtp.listen(0, '127.0.0.1'), 'listening');
  close = () => this.#smtp.close();
}

module.exports = { Mailbox };
