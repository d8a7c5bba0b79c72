import type { LookupAddress } from 'node:dns';
import * as http from 'node:http';
import * as https from 'node:https';
import { isIP } from 'node:net';
import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings';
import { codeOf } from '../database/errors';
import { SECOND } from '../primitives/duration';
import { Runtime } from '../runtime/runtime';
import { isPublicAddress, namesPrivateAddress } from './address';
import { type Outcome, TIME_LIMIT } from './channel';
import { NameResolver } from './name-resolver';

const MAX_HEADER_BYTES = 16 * 1024;

export interface OutboundRequest {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

/** A failure that is already worded for the player. */
class Undeliverable extends Error {}

const NOT_PUBLIC = 'The address is not public, and this server calls public addresses only.';

/** Makes one POST to an address that a player chose, and so trusts nothing about it. */
@Injectable()
export class PublicHttpClient {
  constructor(
    private readonly resolver: NameResolver,
    private readonly runtime: Runtime,
    private readonly settings: Settings,
  ) {}

  /** Never rejects, and ends within `TIME_LIMIT` or as soon as `signal` aborts. */
  async post(url: URL, request: OutboundRequest, signal: AbortSignal): Promise<Outcome> {
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const cancelTimer = this.runtime.after(TIME_LIMIT, abort);
    signal.addEventListener('abort', abort);
    try {
      signal.throwIfAborted();
      return await this.exchange(url, request, attempt.signal);
    } catch (error) {
      const failure = attempt.signal.aborted
        ? `No reply came within ${TIME_LIMIT / SECOND} seconds.`
        : explain(error);
      return { status: null, failure, retryAfter: null };
    } finally {
      cancelTimer();
      signal.removeEventListener('abort', abort);
    }
  }

  private exchange(
    url: URL,
    { headers, body }: OutboundRequest,
    signal: AbortSignal,
  ): Promise<Outcome> {
    // Node connects to an IP literal without calling `lookup`.
    if (!this.settings.webhookAllowPrivate && namesPrivateAddress(url)) {
      throw new Undeliverable(NOT_PUBLIC);
    }
    const options: http.RequestOptions & { autoSelectFamily: boolean } = {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'Flotilla' },
      // A connection of its own: a pooled one would skip the lookup.
      agent: false,
      // Makes Node ask `lookup` for every address, and try them in turn.
      autoSelectFamily: true,
      lookup: (hostname, _options, callback) =>
        void this.allowedAddresses(hostname, signal).then(
          (addresses) => callback(null, addresses),
          (error: Error) => callback(error, []),
        ),
      maxHeaderSize: MAX_HEADER_BYTES,
      signal,
    };
    return new Promise((resolve, reject) => {
      (url.protocol === 'https:' ? https : http)
        .request(url, options, (reply) => {
          resolve(outcomeOf(reply));
          // The status says it all, so the body, which may be endless, is never read.
          reply.destroy();
        })
        .on('error', reject)
        .on('close', () => reject(new Undeliverable('The connection closed without a reply.')))
        .end(body);
    });
  }

  /** The socket connects to these very addresses, so DNS cannot change its answer in between. */
  private async allowedAddresses(hostname: string, signal: AbortSignal): Promise<LookupAddress[]> {
    const found = await this.resolver.resolve(hostname, signal);
    if (found.length === 0) throw new Undeliverable('DNS gave no address for the host name.');
    const allowed = this.settings.webhookAllowPrivate ? found : found.filter(isPublicAddress);
    if (allowed.length === 0) throw new Undeliverable(NOT_PUBLIC);
    return allowed.map((address) => ({ address, family: isIP(address) }));
  }
}

function outcomeOf({ statusCode: status = 0, headers }: http.IncomingMessage): Outcome {
  return { status, failure: faultInStatus(status), retryAfter: headers['retry-after'] ?? null };
}

function faultInStatus(status: number): string | null {
  if (status >= 200 && status < 300) return null;
  if (status >= 300 && status < 400) return 'The reply was a redirect, which is not followed.';
  return `The reply had status ${status}, not 2xx.`;
}

/** Only an error's code is kept: its message may quote a certificate or a reply. */
function explain(error: unknown): string {
  if (error instanceof Undeliverable) return error.message;
  const code = codeOf(error) ?? 'unknown';
  return code.startsWith('HPE_')
    ? `The reply could not be read as HTTP (${code}).`
    : `The connection failed (${code}).`;
}
