import { Module } from '@nestjs/common';
import { PushModule } from '../push';
import { ServerController } from './server.controller';

@Module({ imports: [PushModule], controllers: [ServerController] })
export class ServerModule {}
