import { EventEmitter, once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { checkWebhook } from './contract';
import { listenOnLoopback } from './loopback';

export interface Received {
  path: string;
  headers: Record<string, string>;
  body: string;
  item: any;
  response: ServerResponse;
}

/** Returns the status to reply with, or nothing to leave the reply open. */
type Answer = (received: Received) => number | void;

export const hang: Answer = () => {};

/** A webhook's other end, on a loopback port. */
export class Receiver {
  readonly requests: Received[] = [];
  connections = 0;
  port = 0;
  private readonly arrivals = new EventEmitter();
  private readonly server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const headers = request.headers as Record<string, string>;
    const received = { path: request.url!, headers, body, item: JSON.parse(body), response };
    this.requests.push(received);
    const status = this.answer(received);
    if (status) response.writeHead(status).end('what the receiver said');
    this.arrivals.emit('request');
  }).on('connection', () => this.connections++);

  constructor(public answer: Answer = () => 200) {}

  get url() {
    return `http://127.0.0.1:${this.port}/hook`;
  }

  get items() {
    return this.requests.map((request) => request.item);
  }

  async start() {
    this.port = await listenOnLoopback(this.server);
    return this;
  }

  /** Waits until this many requests have come in all. */
  async received(count: number) {
    while (this.requests.length < count) await once(this.arrivals, 'request');
  }

  async close() {
    this.server.closeAllConnections();
    await new Promise((resolve) => this.server.close(resolve));
    // The HTTP client's own tests post unsigned requests.
    for (const { headers, item } of this.requests) {
      if (headers['webhook-signature'] || item.cursor) checkWebhook(headers, item);
    }
  }
}

/** Makes receivers that close when their test ends. */
export function useReceivers() {
  const open: Receiver[] = [];
  afterEach(() => Promise.all(open.splice(0).map((receiver) => receiver.close())));
  return (answer?: Answer) => {
    const receiver = new Receiver(answer);
    open.push(receiver);
    return receiver.start();
  };
}
