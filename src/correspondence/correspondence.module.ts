import { Module } from '@nestjs/common';
import { MessagesController } from './messages.controller';
import { MessagesService } from './messages.service';
import { OrdersController } from './orders.controller';
import { OrdersService } from './orders.service';
import { VacationController } from './vacation.controller';
import { VacationService } from './vacation.service';

@Module({
  controllers: [VacationController, OrdersController, MessagesController],
  providers: [VacationService, OrdersService, MessagesService],
})
export class CorrespondenceModule {}
