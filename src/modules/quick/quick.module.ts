import { Module } from '@nestjs/common';
import { LimitsModule } from '../../platform/limits/limits.module';
import { GamesModule } from '../games';
import { QuickController } from './quick.controller';
import { QuickService } from './quick.service';

@Module({
  imports: [GamesModule, LimitsModule],
  controllers: [QuickController],
  providers: [QuickService],
})
export class QuickModule {}
