import { Module } from '@nestjs/common';
import { OrdersController } from '../orders/orders.controller';
import { OrdersService } from '../orders/orders.service';
import { VacationController } from '../vacation/vacation.controller';
import { VacationService } from '../vacation/vacation.service';
import { MessagesController } from './messages.controller';
import { MessagesService } from './messages.service';

@Module({
  controllers: [VacationController, OrdersController, MessagesController],
  providers: [VacationService, OrdersService, MessagesService],
})
export class CorrespondenceModule {}
