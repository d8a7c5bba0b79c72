import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Page,
} from 'playwright-core';
import { createTestDatabase, type TestDatabase } from '../support/database';
import { findProgram } from '../support/needs';
import { ServerProcess } from '../support/process';

export const DESKTOP = { viewport: { width: 1280, height: 800 }, locale: 'en-GB' };
export const PHONE = { viewport: { width: 390, height: 844 }, locale: 'ru-RU', hasTouch: true };

/** The status to expect of a request that a test drops, or sends offline. */
export const NO_REPLY = 0;

const UNWANTED_FEATURES = [
  // The address bar's pop-ups are pages too, which take a second of CPU for each visitor.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // Chromium reads only the last such list, so Playwright's is repeated: first what would call out.
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints',
  'PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  'AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,PaintHolding',
  'DestroyProfileOnBrowserClose,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning',
];

const QUIET = [
  `--disable-features=${UNWANTED_FEATURES}`,
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const CHROMIUM =
  process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');

export const launchChromium = () => chromium.launch({ executablePath: CHROMIUM, args: QUIET });

/** The built server in a process of its own, and a Chromium to visit it with. */
export class Site {
  /** The origins of a test's own servers, which its visitors may reach too. */
  readonly neighbours: string[] = [];
  private readonly contexts: BrowserContext[] = [];
  private readonly faults: string[] = [];
  private readonly expectedStatuses = new Set<number>();
  private database?: TestDatabase;
  private server?: ServerProcess;
  private browser?: Browser;

  get url() {
    return this.server.url;
  }

  async start(env: Record<string, string> = {}) {
    this.database = await createTestDatabase();
    this.server = new ServerProcess({ ...this.database.env, RATE_LIMITS: 'off', ...env });
    await this.server.listening();
    this.browser = await launchChromium();
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop('SIGKILL');
    await this.database?.drop();
  }

  /** The link that the server prints just after it has started. */
  async firstModeratorPath() {
    return (await this.server.prints(/\/#\/first-moderator\?code=[\w-]+/))[0];
  }

  /** A new visitor, with storage of their own, at `path`. */
  async open(device: BrowserContextOptions = DESKTOP, path = '/'): Promise<Page> {
    const context = await this.browser.newContext({
      ...device,
      baseURL: this.url,
      reducedMotion: 'reduce',
    });
    this.contexts.push(context);
    context.setDefaultTimeout(15_000);
    context.on('weberror', (error) => this.faults.push(`Uncaught: ${error.error().stack}`));
    context.on('request', (request) => {
      const url = request.url();
      const sites = [this.url, ...this.neighbours].map((origin) => `${origin}/`);
      const own = [...sites, 'data:', 'blob:'].some((start) => url.startsWith(start));
      if (!own) this.faults.push(`Outside request: ${url}`);
    });
    // Chromium reports a breach of the content security policy as a console error too.
    context.on('console', (message) => {
      const dropped = /net::ERR_/.test(message.text());
      const status = dropped
        ? NO_REPLY
        : /responded with a status of (\d+)/.exec(message.text())?.[1];
      if (message.type() !== 'error' || this.expectedStatuses.has(Number(status))) return;
      this.faults.push(`Console: ${message.text()} (${message.location().url})`);
    });
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }

  /** Chromium logs every error reply. A test that provokes some names their statuses. */
  expectStatus(...statuses: number[]) {
    for (const status of statuses) this.expectedStatuses.add(status);
  }

  /** Sends the visitors away, and returns what went wrong in their pages. */
  async clear() {
    const faults = [...this.faults];
    for (const context of this.contexts.splice(0)) await context.close();
    this.faults.length = 0;
    this.expectedStatuses.clear();
    return faults;
  }
}

/** One site for a test file. Any console error, uncaught error or outside request fails a test. */
export function useSite(env?: () => Promise<Record<string, string>>) {
  const site = new Site();
  beforeAll(async () => site.start(await env?.()));
  afterEach(async () => expect(await site.clear()).toEqual([]));
  afterAll(() => site.stop());
  return site;
}
