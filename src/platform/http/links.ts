import type { AddressInfo } from 'node:net';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { Settings } from '../config/settings';

/** Builds the links that the server hands out. A request's headers have no say: anyone can forge them. */
@Injectable()
export class Links {
  constructor(
    private readonly settings: Settings,
    private readonly host: HttpAdapterHost,
  ) {}

  /** With no slash at its end. */
  get base(): string {
    const { publicUrl, host, port } = this.settings;
    if (publicUrl) return publicUrl;
    const { server } = this.host.httpAdapter.getInstance<FastifyInstance>();
    const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
    const listening = (server.address() as AddressInfo | null)?.port ?? port;
    return `http://${name.includes(':') ? `[${name}]` : name}:${listening}`;
  }

  /** A page of the web client. Its path follows a `#`, so a code in it reaches no server's log. */
  page(path: string): string {
    return `${this.base}/#/${path}`;
  }
}
