// Telegram's side: links a chat to a player, sends boards, and passes on typed moves.
import { autoRetry } from '@grammyjs/auto-retry';
import { Bot, GrammyError, InputFile } from 'grammy';
import * as oauth from 'openid-client';
import { app, as, baseUrl, followFeed, must, Refused, type Schemas, setting } from './flotilla.js';
import { type Link, save, state } from './state.js';
import { type Language, languageOf, WORDS } from './words.js';

type Game = Schemas['Game'];

const bot = new Bot(setting('TELEGRAM_TOKEN'), {
  client: { apiRoot: process.env.TELEGRAM_API_ROOT ?? 'https://api.telegram.org' },
});
bot.api.config.use(autoRetry());

const say = (chatId: number, text: string) =>
  bot.api.sendMessage(chatId, text, { link_preview_options: { is_disabled: true } });

/** A reply quotes the board's caption, so its last line is all that the bridge needs to remember. */
const footer = ({ id, ply }: Game): string => `№${ply + 1} ${baseUrl}/#/games/${id}`;
const FOOTER = /№(\d+) \S+\/([\da-f-]{36})$/;

async function sendBoard(link: Link, game: Game, text: string): Promise<void> {
  const picture = await must(
    as(link).GET('/v1/games/{id}/board.png', {
      params: { path: { id: game.id }, query: { lang: link.language } },
      parseAs: 'arrayBuffer',
    }),
  );
  const file = new InputFile(new Uint8Array(picture), 'board.png');
  await bot.api.sendPhoto(link.chatId, file, { caption: `${text}\n${footer(game)}` });
}

function askForMove(link: Link, game: Game): Promise<void> {
  const isPlacing = game.ruleset === 'battleship' && game.state?.phase === 'placing';
  return sendBoard(link, game, WORDS[link.language][isPlacing ? 'placeFleet' : 'yourTurn']);
}

async function waitingGames(link: Link): Promise<Game[]> {
  const page = as(link).GET('/v1/games', {
    params: { query: { turn: 'mine', include: ['state'], limit: 20 } },
  });
  return (await must(page)).items;
}

async function sendWaitingBoards(link: Link): Promise<number> {
  const games = await waitingGames(link);
  for (const game of games) await askForMove(link, game);
  return games.length;
}

async function unlink(link: Link): Promise<void> {
  await as(link).DELETE('/v1/me/tokens/current');
  delete state.links[link.chatId];
  save();
}

/** Tells a user of a refusal. A token that its owner has revoked ends the link. */
async function explain(link: Link, error: unknown): Promise<void> {
  if (!(error instanceof Refused)) throw error;
  // Telegram repeated a message whose move was played.
  if (error.problem.code === 'idempotency-key-reused') return;
  const isRevoked = error.problem.code === 'unauthenticated';
  if (isRevoked) await unlink(link);
  await say(link.chatId, isRevoked ? WORDS[link.language].unlinked : error.message);
}

/** The invitation of each chat whose user has yet to answer it. */
const invitations = new Map<number, string>();

async function linkAccount(chatId: number, language: Language): Promise<void> {
  const words = WORDS[language];
  const request = await oauth.initiateDeviceAuthorization(app, { scope: 'play' });
  const url = request.verification_uri_complete ?? request.verification_uri;
  const invitation = words.open(url, request.user_code);
  invitations.set(chatId, invitation);
  await say(chatId, invitation);

  const granted = await oauth.pollDeviceAuthorizationGrant(app, request).catch(() => null);
  if (!granted) return void (await say(chatId, words.notLinked));
  const token = granted.access_token;
  const { id, name } = await must(as({ token, language }).GET('/v1/me'));
  if (state.links[chatId]) await unlink(state.links[chatId]);
  const link = (state.links[chatId] = { chatId, playerId: id, token, language });
  save();
  await say(chatId, words.linked(name ?? ''));
  await sendWaitingBoards(link);
}

async function play(link: Link, text: string, messageId: number, caption = ''): Promise<unknown> {
  const words = WORDS[link.language];
  const [, number, quotedId] = FOOTER.exec(caption) ?? [];
  const games = quotedId ? [{ id: quotedId, ply: Number(number) - 1 }] : await waitingGames(link);
  if (games.length !== 1) return say(link.chatId, games.length ? words.whichGame : words.noGame);
  const [{ id, ply }] = games;
  // Telegram sends a message again if the bridge stopped while handling it.
  const header = { 'Idempotency-Key': `telegram-${bot.botInfo.id}-${link.chatId}-${messageId}` };
  const { game } = await must(
    as(link).POST('/v1/games/{id}/moves', {
      params: { path: { id }, header },
      body: { type: 'notation', text, ply },
    }),
  );
  // If the game is over, or the turn is still theirs, the feed brings the board.
  if (game.status === 'active' && !isMine(game)) await sendBoard(link, game, words.played);
}

const isMine = ({ toMove, you }: Game): boolean => you !== null && toMove.includes(you);

// In a group, a board would show its owner's fleet to everyone.
const chats = bot.chatType('private');

chats.command('start', async ({ chat, from }) => {
  const invitation = invitations.get(chat.id);
  if (invitation) return say(chat.id, invitation);
  // Not awaited: the user may take minutes, and messages are handled one at a time.
  linkAccount(chat.id, languageOf(from.language_code))
    .catch((error) => console.error(`Chat ${chat.id} was not linked: ${String(error)}`))
    .finally(() => invitations.delete(chat.id));
});

chats.on('message', async (context) => {
  const { chat, from, text, message_id, reply_to_message } = context.message;
  const language = languageOf(from.language_code);
  const words = WORDS[language];
  const link = state.links[chat.id];
  if (!link || !text) return say(chat.id, words.help);
  if (from.language_code && link.language !== language) {
    link.language = language;
    save();
  }
  try {
    if (context.hasCommand('stop')) {
      await unlink(link);
      await say(chat.id, words.unlinked);
    } else if (context.hasCommand('games')) {
      if ((await sendWaitingBoards(link)) === 0) await say(chat.id, words.noGame);
    } else if (text.startsWith('/')) await say(chat.id, words.help);
    else await play(link, text, message_id, reply_to_message?.caption);
  } catch (error) {
    await explain(link, error);
  }
});

/** `game` is as it stands now, so news that has gone stale is dropped. */
async function tell(link: Link, { type, ply, game }: Schemas['FeedItem']): Promise<unknown> {
  const words = WORDS[link.language];
  if (!game) return;
  const note = (text: string) => say(link.chatId, `${text}\n${baseUrl}/#/games/${game.id}`);
  if (type === 'game-finished') return sendBoard(link, game, words.over);
  if (type === 'challenged' && game.status === 'waiting') return note(words.challenged);
  if (type === 'draw-offered' && game.drawOffer !== null) return note(words.drawOffered);
  if ((type === 'your-turn' || type === 'reminder') && ply === game.ply && isMine(game)) {
    return askForMove(link, game);
  }
}

void followFeed(async (item) => {
  for (const link of Object.values(state.links)) {
    if (link.playerId !== item.playerId) continue;
    try {
      await tell(link, item).catch((error) => explain(link, error));
    } catch (error) {
      // One user who has blocked the bot must not hold up the others.
      if (!(error instanceof GrammyError)) throw error;
      console.error(`Chat ${link.chatId}: ${error.message}`);
    }
  }
});

bot.catch(({ message }) => console.error(message));
await bot.start({ onStart: ({ username }) => console.log(`Bridging @${username} to ${baseUrl}`) });
