import { EventEmitter, once } from 'node:events';
import { type ParsedMail, simpleParser } from 'mailparser';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { listenOnLoopback } from './loopback';

export type Mail = ParsedMail & { recipient: string };

/** What follows `code=` in a mail's link. */
export const codeIn = (mail: Mail) => /code=([\w-]+)/.exec(mail.text)[1];

/** A real SMTP server on a loopback port, which keeps what it is sent. */
export class Mailbox {
  readonly mails: Mail[] = [];
  port = 0;
  /** Returns the code with which to refuse a recipient, or nothing to take the mail. */
  refuse: (address: string) => number | void = () => {};
  private readonly arrivals = new EventEmitter();
  private readonly smtp: SMTPServer;

  constructor(options: SMTPServerOptions = { disabledCommands: ['STARTTLS', 'AUTH'] }) {
    this.smtp = new SMTPServer({
      disableReverseLookup: true,
      closeTimeout: 1,
      onRcptTo: ({ address }, _session, done) => {
        const responseCode = this.refuse(address);
        done(responseCode ? Object.assign(new Error('Refused'), { responseCode }) : undefined);
      },
      onData: (stream, { envelope }, done) =>
        void simpleParser(stream).then((mail) => {
          this.mails.push({ ...mail, recipient: envelope.rcptTo[0].address });
          done();
          this.arrivals.emit('mail');
        }, done),
      ...options,
    });
    // A client that gives up on TLS, or is killed, is part of some tests.
    this.smtp.on('error', () => {});
  }

  /** The settings that have a server send its mail here. Read them after `start`. */
  get env() {
    return { SMTP_URL: `smtp://127.0.0.1:${this.port}`, MAIL_FROM: 'Flotilla <club@example.com>' };
  }

  async start() {
    this.port = await listenOnLoopback(this.smtp.server);
    return this;
  }

  to(address: string) {
    return this.mails.filter(({ recipient }) => recipient === address);
  }

  /** Waits for the `count`th mail to this address. */
  async received(address: string, count = 1) {
    while (this.to(address).length < count) await once(this.arrivals, 'mail');
    return this.to(address)[count - 1];
  }

  close() {
    return new Promise<void>((resolve) => this.smtp.close(resolve));
  }
}
