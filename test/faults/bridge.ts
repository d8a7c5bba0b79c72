import { setTimeout as sleep } from 'node:timers/promises';
import { MARK } from '../../src/rulesets/battleship/rules/types';
import { APP_FEED, APPS, AUTHORIZATIONS, consent, DEVICE_GRANT } from '../support/oauth-app';
import type { Crowd, Player } from './crowd';
import { eventually } from './eventually';

const PAUSE_MS = 1_000;

/** One spell for which a player let the app in, by the last cursor of their own feed at each step. */
interface Grant {
  player: Player;
  asked: number;
  given: number;
  revoking: number;
  revoked: number;
}

/** An app that reads its one feed by cursor, while some players keep letting it in and out. */
export class Bridge {
  readonly grants: Grant[] = [];
  /** Every item that it has read, less the game. */
  readonly seen: any[] = [];
  private readonly itself = { token: '' };
  private readonly credentials = { client_id: '', client_secret: '' };

  constructor(private readonly crowd: Crowd) {}

  /** The `loyal` let it in for good. */
  async prepare(owner: Player, loyal: Player[]) {
    const app = await this.crowd.call(owner, APPS, { name: 'Bridge', confidential: true });
    Object.assign(this.credentials, { client_id: app.clientId, client_secret: app.clientSecret });
    this.itself.token = (
      await this.oauth('token', { grant_type: 'client_credentials' })
    ).access_token;
    await Promise.all(loyal.map((player) => this.letIn(player)));
  }

  async play(fickle: Player[]) {
    await Promise.all([this.keepReading(), ...fickle.map((player) => this.waver(player))]);
  }

  async catchUp() {
    while (await this.read());
  }

  private async keepReading() {
    while (this.crowd.playing) await this.read('PT1S').then(() => sleep(100));
  }

  private async read(wait = 'PT0S') {
    const items = await this.page(this.seen.at(-1)?.cursor ?? 0, `limit=200&wait=${wait}`);
    for (const { game, ...item } of items) {
      const hasLeft = (it: Grant) => it.player.id === item.playerId && it.revoking < Infinity;
      if (game || !this.grants.some(hasLeft)) checkSight(item, game);
      this.seen.push(item);
    }
    return items.length > 0;
  }

  private async page(after: number, more: string) {
    const path = `${APP_FEED}?include=game&after=${after}&${more}`;
    return (await this.crowd.call(this.itself, path)).items;
  }

  private async waver(player: Player) {
    while (this.crowd.playing) {
      const since = this.seen.length;
      const grant = await this.letIn(player);
      await sleep(PAUSE_MS);
      const head = await this.head(player);
      // Items that have yet to be copied end with the grant, so these are waited for.
      await eventually(
        () => !this.crowd.playing || head === grant.given || this.has(player, head, since),
      );
      if (!this.crowd.playing) return;
      grant.revoking = head;
      const path = `${AUTHORIZATIONS}/${this.credentials.client_id}`;
      const headers = { authorization: `Bearer ${player.token}` };
      await this.crowd.send(path, { method: 'DELETE', headers }, { ifDone: 404 });
      grant.revoked = await this.head(player);

      const last = this.seen.findLast((item) => item.playerId === player.id);
      if (last)
        expect(await this.page(last.cursor - 1, 'limit=1')).toEqual([{ ...last, game: null }]);
      await sleep(PAUSE_MS);
    }
  }

  /** By the device flow, begun again if the token is lost on its way. */
  private async letIn(player: Player) {
    const asked = await this.head(player);
    for (let token = null; !token;) {
      const { user_code, device_code } = await this.oauth('device', { scope: 'read' });
      await this.crowd.call(player, consent(user_code), { approve: true });
      token = await this.oauth('token', { grant_type: DEVICE_GRANT, device_code }, 400);
    }
    const given = await this.head(player);
    const grant = { player, asked, given, revoking: Infinity, revoked: Infinity };
    this.grants.push(grant);
    return grant;
  }

  private has({ id, seen }: Player, cursor: number, since: number) {
    const own = seen[cursor - 1];
    const isCopy = (item) => ['gameId', 'version', 'type'].every((key) => item[key] === own[key]);
    return own && this.seen.slice(since).some((item) => item.playerId === id && isCopy(item));
  }

  private async head(player: Player) {
    return Number((await this.crowd.call(player, '/v1/me/feed?after=now')).next);
  }

  private oauth(endpoint: string, fields: object, ifDone?: number) {
    const body = new URLSearchParams({ ...this.credentials, ...fields });
    return this.crowd.send(`/oauth/${endpoint}`, { method: 'POST', body }, { ifDone });
  }
}

/** The game is as the item's player sees it: until the end, without the seed or the other fleet. */
function checkSight({ playerId, gameId }, game) {
  expect([game?.id, game?.players[game.you]?.id ?? playerId]).toEqual([gameId, playerId]);
  if (game.status === 'finished') return;
  expect(game.fairness.seed).toBeNull();
  if (game.ruleset !== 'battleship' || game.status === 'waiting') return;
  const { ships, grid } = game.state.boards[1 - game.you];
  expect({ ships, decks: grid.join('').includes(MARK.deck) }).toEqual({
    ships: null,
    decks: false,
  });
}
