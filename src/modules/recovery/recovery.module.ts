import { Module } from '@nestjs/common';
import { EmailModule } from '../email';
import { PlayersModule } from '../players';
import { RecoveryController } from './recovery.controller';
import { ResetRequests } from './reset-requests';

@Module({
  imports: [EmailModule, PlayersModule],
  controllers: [RecoveryController],
  providers: [ResetRequests],
})
export class RecoveryModule {}
