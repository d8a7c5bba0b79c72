import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Id, PlayerId } from '../../platform/http/caller';
import { Idempotent, type IdempotentRequest } from '../../platform/http/idempotency';
import { Operation } from '../../platform/http/operation';
import { type Page, PageQuery } from '../../platform/http/paging';
import { Text } from '../../platform/schema/fields';
import { MESSAGE, MESSAGE_PAGE } from './messages.schema';
import { type MessageReply, MessagesService } from './messages.service';

class NewMessage {
  @Text({ min: 1, max: 1000, example: 'Хорошей игры!' })
  text!: string;
}

@ApiTags('Messages')
@Controller('v1/games/:id/messages')
export class MessagesController {
  constructor(private readonly messages: MessagesService) {}

  @Get()
  @Operation({
    summary: "List a game's messages, oldest first",
    access: 'read',
    reply: MESSAGE_PAGE,
  })
  listMessages(
    @Id() id: string,
    @PlayerId() playerId: string,
    @Query() query: PageQuery,
  ): Promise<Page<MessageReply>> {
    return this.messages.list(id, playerId, query);
  }

  @Post()
  @Operation({
    summary: 'Write to your opponent',
    access: 'play',
    status: 201,
    idempotent: true,
    reply: MESSAGE,
    errors: ['wrong-status', 'quota-exceeded'],
    examples: { 'A greeting': { text: 'Хорошей игры!' } },
  })
  postMessage(
    @Id() id: string,
    @PlayerId() by: string,
    @Body() { text }: NewMessage,
    @Idempotent() request?: IdempotentRequest,
  ): Promise<MessageReply> {
    return this.messages.post(id, by, text, request);
  }
}
