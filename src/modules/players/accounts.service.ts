import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database';
import { isUniqueViolation } from '../../platform/database/errors';
import type { Player, Prisma } from '../../platform/database/generated/client';
import { Tables } from '../../platform/database/tables';
import type { Caller } from '../../platform/http/caller';
import { Problem } from '../../platform/http/problem';
import { Rates } from '../../platform/limits/rates';
import { Turns } from '../../platform/limits/turns';
import { sha256 } from '../../platform/primitives/random';
import { newId, Runtime } from '../../platform/runtime/runtime';
import { GameStore } from '../../store/write/game-store';
import { Codes } from './codes';
import { Eraser } from './eraser';
import { LookAlikes, nameTaken } from './look-alikes';
import { nameKey } from './name';
import { Passwords } from './passwords';
import { PlayerDirectory, type PlayerView, viewPlayer } from './player-directory';
import type { Deletion, PasswordChange, SignIn, SignUp } from './players.dto';
import { replacePassword } from './replace-password';
import { type IssuedToken, type TokenOptions, TokensService } from './tokens.service';

export interface NewAccount {
  readonly player: PlayerView;
  readonly token: string;
}

type Credentials = Pick<Player, 'id' | 'passwordHash'>;

interface Attempt {
  readonly name: string;
  readonly password: string;
  readonly address: string;
}

const wrongPassword = (): Problem =>
  new Problem('unauthenticated', 'The name or the password is wrong.');

@Injectable()
export class AccountsService {
  constructor(
    private readonly database: Database,
    private readonly directory: PlayerDirectory,
    private readonly lookAlikes: LookAlikes,
    private readonly passwords: Passwords,
    private readonly tokens: TokensService,
    private readonly codes: Codes,
    private readonly games: GameStore,
    private readonly eraser: Eraser,
    private readonly tables: Tables,
    private readonly turns: Turns,
    private readonly rates: Rates,
    private readonly runtime: Runtime,
  ) {}

  async signUp(account: SignUp, address: string): Promise<NewAccount> {
    this.rates.signUps.take(address);
    try {
      return await this.create(account, address);
    } catch (error) {
      this.rates.signUps.giveBack(address);
      throw error;
    }
  }

  private async create({ name, password }: SignUp, address: string): Promise<NewAccount> {
    const now = this.runtime.now();
    const data = {
      id: newId(now, this.runtime.random),
      name,
      nameKey: nameKey(name),
      passwordHash: await this.passwords.hash(password, address),
      createdAt: new Date(now),
    };
    try {
      return await this.database.prisma.$transaction(async (prisma) => {
        const nameSkeletons = await this.lookAlikes.claim(prisma, name);
        const player = await prisma.player.create({ data: { ...data, nameSkeletons } });
        const { token } = await this.tokens.issue(prisma, player.id);
        return { player: viewPlayer(player), token };
      });
    } catch (error) {
      throw isUniqueViolation(error) ? nameTaken(name) : error;
    }
  }

  async signIn({ name, password, ...options }: SignIn, address: string): Promise<IssuedToken> {
    const found = await this.directory.find(name);
    const player = await this.verified(found, { name, password, address });
    const token = await this.issueToken(player, options);
    if (options.revokeOldest) this.tokens.revoked(player.id);
    return token;
  }

  async changePassword(
    { playerId, tokenId }: Caller,
    change: PasswordChange,
    address: string,
  ): Promise<void> {
    const player = await this.confirmed(playerId, change.current, address);
    const hash = await this.passwords.hash(change.password, address);
    await this.games.serve({ by: playerId }, async ({ sql, context }) => {
      const unchanged = await sql.query(
        'SELECT FROM players WHERE id = $1 AND password_hash = $2',
        [playerId, player.passwordHash],
      );
      if (unchanged.length === 0) throw wrongPassword();
      await replacePassword(sql, this.tables, hash, {
        playerId,
        keptTokenId: tokenId,
        now: context.now,
      });
    });
    this.tokens.revoked(playerId);
  }

  /** Sets a password on the strength of a code, ends all earlier access, and signs the player in. */
  async resetPassword(code: string, password: string, address: string): Promise<IssuedToken> {
    const { playerId } = await this.codes.find(this.database, code, 'reset-password');
    const passwordHash = await this.passwords.hash(password, address);
    await this.games.serve({ by: playerId }, async ({ sql, context }) => {
      await this.codes.find(sql, code, 'reset-password');
      await replacePassword(sql, this.tables, passwordHash, {
        playerId,
        keptTokenId: null,
        now: context.now,
      });
    });
    this.tokens.revoked(playerId);
    return this.issueToken({ id: playerId, passwordHash });
  }

  /** Gives up the player's unfinished games, and erases all but the id that their games name. */
  async delete(playerId: string, { password }: Deletion, address: string): Promise<void> {
    if (password !== undefined) await this.confirmed(playerId, password, address);
    await this.games.serve({ by: playerId }, async (transaction) => {
      // First, so that no game, result or feed is locked meanwhile.
      await this.eraser.begin(transaction.sql, playerId);
      for (const pending of await transaction.openUnfinished(playerId)) {
        pending.run({ type: 'give-up', by: playerId });
      }
    });
    this.tokens.revoked(playerId);
  }

  /** The player, if this is their password. */
  async confirmed(playerId: string, password: string, address: string): Promise<Player> {
    const player = await this.directory.withId(playerId);
    return this.verified(player, { name: player.name ?? '', password, address });
  }

  private issueToken(player: Credentials, options?: TokenOptions): Promise<IssuedToken> {
    return this.turns.run(player.id, [player.id], () =>
      this.database.prisma.$transaction(async (prisma) => {
        await lockIfUnchanged(prisma, player);
        return this.tokens.issue(prisma, player.id, options);
      }),
    );
  }

  /** Names are public, so there is no need to hide how soon an unknown one is refused. */
  private async verified(
    player: Player | null,
    { name, password, address }: Attempt,
  ): Promise<Player> {
    const { failedSignIns } = this.rates;
    // A digest keeps the key short, however long the name that was typed.
    const guesser = sha256(`${address} ${nameKey(name)}`);
    failedSignIns.check(guesser);
    if (
      player?.passwordHash &&
      (await this.passwords.matches(password, player.passwordHash, address))
    ) {
      // Guesses sent together all pass the first check. Past the limit, a right one looks no different.
      failedSignIns.check(guesser);
      return player;
    }
    failedSignIns.take(guesser);
    throw wrongPassword();
  }
}

/** Locks the player's row, and fails if the password has changed since it was checked. */
async function lockIfUnchanged(
  prisma: Prisma.TransactionClient,
  { id, passwordHash }: Credentials,
): Promise<void> {
  const where = { id, passwordHash };
  const { count } = await prisma.player.updateMany({ where, data: { passwordHash } });
  if (count === 0) throw wrongPassword();
}
