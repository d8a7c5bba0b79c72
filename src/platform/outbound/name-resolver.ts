import { Resolver } from 'node:dns/promises';
import { isLocalhost } from './address';

type Channel = Pick<Resolver, 'resolve4' | 'resolve6' | 'cancel'>;

/**
 * Asks DNS directly. The system's lookup blocks one of libuv's four threads, so a few names with a
 * dead DNS server would stall every password hash and file read.
 */
export class NameResolver {
  constructor(
    private readonly openChannel: () => Channel = () => new Resolver({ timeout: 2000, tries: 2 }),
  ) {}

  /** The name's addresses; none if it has none or DNS does not answer. */
  async resolve(hostname: string, signal: AbortSignal): Promise<string[]> {
    if (isLocalhost(hostname)) return ['127.0.0.1', '::1'];
    const channel = this.openChannel();
    signal.addEventListener('abort', () => channel.cancel());
    const answers = await Promise.allSettled([
      channel.resolve4(hostname),
      channel.resolve6(hostname),
    ]);
    return answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  }
}
