import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { VERSION } from '../../platform/config/package';
import { REGISTRATIONS, Settings } from '../../platform/config/settings';
import { Operation } from '../../platform/http/operation';
import { boolean, choice, model, text } from '../../platform/schema/schema';
import { WebPush } from '../push';

interface ServerView {
  readonly version: string;
  readonly registration: Settings['registration'];
  readonly guests: boolean;
  readonly email: boolean;
  readonly pushKey: string;
}

const SERVER = model<ServerView>('Server', 'What this installation offers.', {
  version: text('1.2.3'),
  registration: choice(REGISTRATIONS).describe('With `invite`, signing up needs an invitation.'),
  guests: boolean(true).describe('Whether games and players can be read without a token.'),
  email: boolean(true).describe('Whether it sends mail.'),
  pushKey: text('BPs0-the-public-key').describe(
    'The `applicationServerKey` for Web Push, in base64url.',
  ),
});

@ApiTags('Operations')
@Controller('v1/server')
export class ServerController {
  constructor(
    private readonly settings: Settings,
    private readonly webPush: WebPush,
  ) {}

  @Get()
  @Operation({ summary: 'Read what this installation offers', access: 'anyone', reply: SERVER })
  async getServer(): Promise<ServerView> {
    return {
      version: VERSION,
      registration: this.settings.registration,
      guests: this.settings.guests,
      email: this.settings.mail !== null,
      pushKey: (await this.webPush.keys()).publicKey,
    };
  }
}
