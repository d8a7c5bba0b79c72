import { Body, Controller, Get, Patch, Post } from '@nestjs/common';
import { ApiExtraModels, ApiTags } from '@nestjs/swagger';
import { Database } from '../../platform/database/database';
import { PlayerId } from '../../platform/http/caller';
import { Operation } from '../../platform/http/operation';
import { Problem } from '../../platform/http/problem';
import { Rates } from '../../platform/limits/rates';
import { formatDuration } from '../../platform/primitives/duration';
import { GameStore } from '../../store/write/game-store';
import { NoticeQueue } from './notice-queue';
import { NewQuietHours, NoticesChange, NoticeTest } from './notices.dto';
import { PREFERENCES, QUEUED_TEST, type QueuedTest } from './notices.schema';
import { choose, type Preferences, preferencesOf } from './preferences';

const view = ({ email, ...rest }: Preferences): Preferences<string> => ({
  ...rest,
  email: { ...email, delay: formatDuration(email.delay), gap: formatDuration(email.gap) },
});

@ApiTags('Notices')
@ApiExtraModels(NewQuietHours)
@Controller('v1/me/notices')
export class NoticesController {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly queue: NoticeQueue,
    private readonly rates: Rates,
  ) {}

  @Get()
  @Operation({
    summary: 'Read what you are told of, and when',
    access: 'account',
    reply: PREFERENCES,
  })
  async getNotices(@PlayerId() playerId: string): Promise<Preferences<string>> {
    return view(await preferencesOf(this.database, playerId));
  }

  @Patch()
  @Operation({
    summary: 'Change what you are told of, and when',
    description: 'Changes only the fields that it names.',
    access: 'account',
    reply: PREFERENCES,
    clears: ['quietHours'],
    examples: {
      'Quiet nights': { timeZone: 'Europe/Moscow', quietHours: { from: '23:00', to: '08:00' } },
      'Mail only when time runs out': { email: { types: ['reminder'] } },
    },
  })
  async changeNotices(
    @PlayerId() by: string,
    @Body() change: NoticesChange,
  ): Promise<Preferences<string>> {
    const { quietHours } = change;
    if (quietHours && quietHours.from === quietHours.to) {
      throw Problem.inField(
        'quietHours',
        '"quietHours" must end at another time than they begin. Send null for none.',
      );
    }
    return view(await this.store.serve({ by }, ({ sql }) => choose(sql, by, change)));
  }

  @Post('test')
  @Operation({
    summary: 'Send yourself a test',
    description:
      'It goes at once, quiet hours or not: to your confirmed address, or to each device.',
    access: 'account',
    status: 202,
    reply: QUEUED_TEST,
    examples: { 'To your devices': { channel: 'push' } },
  })
  async testNotices(@PlayerId() by: string, @Body() body: NoticeTest): Promise<QueuedTest> {
    this.rates.testNotices.take(by);
    const channel = this.queue.channels.find(({ name }) => name === body.channel);
    if (!channel) return { recipients: 0 };
    return { recipients: await this.store.serve({ by }, ({ sql }) => channel.test(sql, by)) };
  }
}
