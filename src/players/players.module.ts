import { Module } from '@nestjs/common';
import { Authenticator } from '../http/access.guard';
import { AccountsService } from './accounts.service';
import { BlocksController } from './blocks.controller';
import { BlocksService } from './blocks.service';
import { Passwords } from './passwords';
import { PlayerDirectory } from './player-directory';
import { PlayersController } from './players.controller';
import { TokensService } from './tokens.service';

@Module({
  controllers: [PlayersController, BlocksController],
  providers: [
    AccountsService,
    BlocksService,
    Passwords,
    PlayerDirectory,
    TokensService,
    { provide: Authenticator, useExisting: TokensService },
  ],
  exports: [Authenticator, PlayerDirectory],
})
export class PlayersModule {}
