export { type AnnulmentReply, type GameReply, listedGame, wholeGame } from './game-reply';
export { type Extra, EXTRAS, Include, IncludeQuery, Invite, ReplayQuery } from './games.dto';
export { GamesModule } from './games.module';
export { ANNULLED, GAME, GAME_PAGE, RESULT_FIELDS, RULESET_ID } from './games.schema';
export { ReplayService } from './replay.service';
export { CLOCKS } from './time-control.schema';
export { MOVES, type PostedMove } from './move.dto';
