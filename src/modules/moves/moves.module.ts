import { Module } from '@nestjs/common';
import { LimitsModule } from '../../platform/limits/limits.module';
import { MovesController } from './moves.controller';
import { MovesService } from './moves.service';

@Module({ imports: [LimitsModule], controllers: [MovesController], providers: [MovesService] })
export class MovesModule {}
