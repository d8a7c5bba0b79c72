import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../support/loopback';
import { findProgram } from '../support/needs';
import { until } from '../support/until';

const [NGINX, OPENSSL, CURL] = ['nginx', 'openssl', 'curl'].map((name) => findProgram(name));
const SHIPPED = join(__dirname, '..', '..', 'deploy', 'nginx');

export const shipped = (file: string) => readFileSync(join(SHIPPED, file), 'utf8');

/** `defaults` is a bare `proxy_pass`. The others are the files of deploy/nginx. */
type Layout = 'root' | 'sub-path' | 'defaults';

/** A real nginx on loopback, in front of a node. */
export class Nginx {
  /** Where Flotilla is, with no last slash. */
  url: string;
  /** The port that only redirects to TLS. */
  plainUrl: string;
  private folder: string;
  private stopProcess = async () => {};

  constructor(private readonly layout: Layout) {}

  file = (name: string) => join(this.folder, name);

  async start(node: string) {
    this.folder = mkdtempSync(join(tmpdir(), 'flotilla-nginx-'));
    // Under root, the workers are another user.
    chmodSync(this.folder, 0o755);
    cpSync(SHIPPED, this.folder, { recursive: true });
    this.makeCertificate();
    writeFileSync(this.file('conf.d/flotilla.conf'), await this.site(node));
    const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
    writeFileSync(
      this.file('nginx.conf'),
      `daemon off; pid nginx.pid; events {}
       http {
         access_log off;
         ${spools.map((name) => `${name}_temp_path ${name};`).join(' ')}
         include conf.d/*.conf;
       }`,
    );

    const nginx = spawn(NGINX, ['-p', this.folder, '-c', this.file('nginx.conf'), '-e', 'stderr']);
    const exited = once(nginx, 'close');
    let errors = '';
    nginx.stderr.on('data', (text) => (errors += text));
    this.stopProcess = async () => void (nginx.kill(), await exited);
    await until(() => {
      if (errors.includes('[emerg]')) throw new Error(errors);
      return existsSync(this.file('nginx.pid'));
    });
  }

  async stop() {
    await this.stopProcess();
    rmSync(this.folder, { recursive: true });
  }

  /** Starts curl on a path under `url`. Its `text` grows as the reply arrives. */
  curl(path: string, ...options: string[]) {
    const trust = ['--cacert', this.file('fullchain.pem'), '--noproxy', '*'];
    const child = spawn(CURL, ['-sN', '--path-as-is', ...trust, ...options, this.url + path]);
    const call = {
      text: '',
      done: once(child, 'close').then(([code]) => ({ code, text: call.text })),
    };
    child.stdout.setEncoding('utf8').on('data', (text) => (call.text += text));
    return call;
  }

  /** Changes only what a host would: the addresses, the files' places and the choice of snippet. */
  private async site(node: string) {
    const [plain, secure] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
    this.plainUrl = `http://${plain}`;
    if (this.layout === 'defaults') {
      this.url = this.plainUrl;
      return `server { listen ${plain}; location / { proxy_pass ${node}; } }`;
    }
    this.url = `https://${secure}${this.layout === 'sub-path' ? '/flotilla' : ''}`;
    return shipped('conf.d/flotilla.conf')
      .replace('127.0.0.1:3000', new URL(node).host)
      .replace(/listen \[::\].*/g, '')
      .replace('listen 80', `listen ${plain}`)
      .replace('listen 443', `listen ${secure}`)
      .replace(/\/etc\/letsencrypt\/live\/[^/]+|\/var\/log\/nginx/g, this.folder)
      .replace('flotilla-root.conf', `flotilla-${this.layout}.conf`);
  }

  private makeCertificate() {
    const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test
      -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem`;
    execFileSync(OPENSSL, options.split(/\s+/), { cwd: this.folder, stdio: 'pipe' });
  }
}
