import { Module } from '@nestjs/common';
import { LimitsModule } from '../../platform/limits/limits.module';
import { NoticeQueue } from './notice-queue';
import { NoticesController } from './notices.controller';

@Module({
  imports: [LimitsModule],
  controllers: [NoticesController],
  providers: [NoticeQueue],
  exports: [NoticeQueue],
})
export class NoticesModule {}
