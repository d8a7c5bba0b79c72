import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database';
import type { Player } from '../../platform/database/generated/client';
import { Problem } from '../../platform/http/problem';
import { nameKey } from './name';

export interface PlayerView {
  readonly id: string;
  readonly name: string | null;
  readonly bot: boolean;
  readonly createdAt: string;
}

export const viewPlayer = ({ id, name, bot, createdAt }: Player): PlayerView => ({
  id,
  name,
  bot,
  createdAt: createdAt.toISOString(),
});

/** Finds players, whatever the case or Unicode form in which their name is typed. */
@Injectable()
export class PlayerDirectory {
  constructor(private readonly database: Database) {}

  static unknown(name: string): Problem {
    return new Problem('not-found', `No player is named ${JSON.stringify(name.slice(0, 60))}.`);
  }

  async find(name: string): Promise<Player | null> {
    if (name.includes('\0')) return null;
    return this.database.prisma.player.findUnique({ where: { nameKey: nameKey(name) } });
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
