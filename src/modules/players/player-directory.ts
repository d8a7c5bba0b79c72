import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database';
import type { Player } from '../../platform/database/generated/client';
import type { Role } from '../../platform/http/caller';
import { Problem } from '../../platform/http/problem';
import type { Suspension } from '../../platform/http/suspension';
import { nameKey } from './name';

export interface PlayerView {
  readonly id: string;
  readonly name: string | null;
  readonly bot: boolean;
  readonly automated: boolean;
  readonly role: Role;
  readonly createdAt: string;
}

export interface ModeratorsReset {
  readonly moderator: string;
  readonly at: string;
}

/** What only the player sees of their own account. */
export interface OwnView extends PlayerView {
  readonly suspension: Suspension | null;
  readonly passwordResetByModerator: ModeratorsReset | null;
}

export const viewPlayer = ({ id, name, bot, automated, role, createdAt }: Player): PlayerView => ({
  id,
  name,
  bot,
  automated,
  role: role as Role,
  createdAt: createdAt.toISOString(),
});

export const moderatorsResetOf = ({ resetBy, resetAt }: Player): ModeratorsReset | null =>
  resetBy && resetAt ? { moderator: resetBy, at: resetAt.toISOString() } : null;

/** Finds players, whatever the case or Unicode form in which their name is typed. */
@Injectable()
export class PlayerDirectory {
  constructor(private readonly database: Database) {}

  static unknown(name: string): Problem {
    return new Problem('not-found', `No player is named ${JSON.stringify(name.slice(0, 60))}.`);
  }

  async find(name: string): Promise<Player | null> {
    if (name.includes('\0')) return null;
    const player = await this.database.prisma.player.findUnique({
      where: { nameKey: nameKey(name) },
    });
    // A deleted account may still hold its name.
    return player?.name ? player : null;
  }

  async named(name: string): Promise<Player> {
    const player = await this.find(name);
    if (!player) throw PlayerDirectory.unknown(name);
    return player;
  }

  /** For an optional filter by name. */
  async idOf(name: string | undefined): Promise<string | undefined> {
    return name === undefined ? undefined : (await this.named(name)).id;
  }

  withId(id: string): Promise<Player> {
    return this.database.prisma.player.findUniqueOrThrow({ where: { id } });
  }
}
