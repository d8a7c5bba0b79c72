export { blockedEitherWay, refuseIfBlocked } from './blocks.service';
export { PlayerDirectory } from './player-directory';
export { PlayersModule } from './players.module';
export { BOT, NAME } from './players.schema';
