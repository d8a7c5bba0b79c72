export { AccountsService } from './accounts.service';
export { blockedEitherWay, refuseIfBlocked } from './blocks.service';
export { Codes } from './codes';
export { nameKey } from './name';
export { PlayerDirectory } from './player-directory';
export { NewPassword } from './players.dto';
export { PlayersModule } from './players.module';
export { BOT, ISSUED_TOKEN, NAME } from './players.schema';
export { type IssuedToken, requireToken } from './tokens.service';
