import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { OpenAPIObject } from '@nestjs/swagger';
import { AppModule, type Foundations } from '../app.module';
import { describeApi } from './document';

/** The document with no database and no port: in preview mode Nest constructs no provider. */
export async function describeOffline(): Promise<OpenAPIObject> {
  const unused = { settings: {}, runtime: {}, log: {}, database: {} } as Foundations;
  const app = await NestFactory.create(AppModule.on(unused), new FastifyAdapter(), {
    preview: true,
    logger: false,
    abortOnError: false,
  });
  return describeApi(app);
}
