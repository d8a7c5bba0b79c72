import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '../version';

const DESCRIPTION = `Correspondence play of Battleship (Морской бой) and Ladya (Ладья).

Sign up with \`POST /v1/players\`, and give the token to **Authorize**.

Clients must ignore fields, event types, feed types, reasons and rulesets that they do not know.`;

function describe(app: INestApplication): OpenAPIObject {
  const head = new DocumentBuilder()
    .setTitle('Flotilla')
    .setDescription(DESCRIPTION)
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' }, 'token')
    .build();
  return SwaggerModule.createDocument(app, head, { operationIdFactory: (_, method) => method });
}

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => describe(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Flotilla API',
    swaggerOptions: { validatorUrl: null },
  });
}
