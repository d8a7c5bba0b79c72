const { connect } = require('node:net');

/**
 * One keep-alive connection, one request at a time. The load shares its cores with the server, and
 * Node's own client would take nearly as much of them as the server does.
 */
class Connection {
  #socket;
  #received = null;
  #pending = null;

  constructor(url) {
    const { hostname, port } = new URL(url);
    this.#socket = connect({ host: hostname, port, noDelay: true });
    this.#socket.on('data', (bytes) => this.#read(bytes));
    this.#socket.on('error', () => {});
    this.#socket.on('close', () => this.#pending?.reject(new Error('The connection closed.')));
  }

  get(token, path) {
    return this.send('GET', token, path);
  }

  post(token, path, body, key) {
    return this.send('POST', token, path, body ?? {}, key);
  }

  /** The reply's JSON. Anything but a 2xx is thrown. */
  send(method, token, path, body, key) {
    const json = body ? JSON.stringify(body) : '';
    let head = `${method} ${path} HTTP/1.1\r\nHost: bench\r\n`;
    if (token) head += `Authorization: Bearer ${token}\r\n`;
    if (key) head += `Idempotency-Key: ${key}\r\n`;
    if (json)
      head += `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(json)}\r\n`;
    return new Promise((resolve, reject) => {
      if (this.#socket.destroyed) throw new Error('The connection closed.');
      this.#pending = { resolve, reject };
      this.#socket.write(`${head}\r\n${json}`);
    });
  }

  close() {
    this.#socket.destroy();
  }

  #read(bytes) {
    const all = (this.#received = this.#received ? Buffer.concat([this.#received, bytes]) : bytes);
    const bodyAt = all.indexOf('\r\n\r\n') + 4;
    if (bodyAt < 4) return;
    const head = all.toString('latin1', 0, bodyAt);
    if (all.length < bodyAt + Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0)) return;

    const { resolve, reject } = this.#pending;
    this.#received = this.#pending = null;
    const text = all.toString('utf8', bodyAt);
    if (head[9] === '2') resolve(text && JSON.parse(text));
    else reject(new Error(`${head.slice(9, 12)} ${text}`));
  }
}

module.exports = { Connection };
