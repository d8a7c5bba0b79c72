import { setTimeout as sleep } from 'node:timers/promises';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import type { Crowd, Player } from './crowd';
import type { Notices } from './notices';

const PLAYERS = 10;
const PAIRS = (PLAYERS * (PLAYERS - 1)) / 2;
const POLL_MS = 150;
const PATIENCE_MS = 120_000;
export const LADDER = '/v1/ladders/ladya';

/** Five players make byes. Two games a pairing make ties, and so a knockout's deciding games. */
const TERMS = [
  { format: 'swiss', maxPlayers: 5, gamesPerPairing: 1, rounds: 3 },
  { format: 'knockout', maxPlayers: 5, gamesPerPairing: 2 },
  { format: 'round-robin', maxPlayers: 3, gamesPerPairing: 2 },
];

/** Players beside the crowd, who hold one tournament of each format after another, and climb a ladder. */
export class Competitions {
  readonly players: Player[] = [];
  readonly tournaments: { id: string; terms: (typeof TERMS)[number]; entrants: Player[] }[] = [];
  /** The ladder's games, in the order in which they were played. */
  readonly challenges: string[] = [];
  /** Each game that was ended, and the seat that won it. */
  readonly winners = new Map<string, number>();
  /** How much of the run has begun, from 0 to 1. The ladder's few games are spread over it. */
  share = 0;

  constructor(
    private readonly crowd: Crowd,
    private readonly notices: Notices,
    private readonly seed: string,
  ) {}

  async prepare() {
    const names = Array.from({ length: PLAYERS }, (_, index) => `rival${index}`);
    this.players.push(...(await Promise.all(names.map((name) => this.crowd.signUp(name)))));
    for (const player of this.players)
      await this.crowd.call(player, `${LADDER}/me`, undefined, 'PUT');
  }

  /** Resolves once the crowd has stopped, and all that was begun has been played out. */
  async play() {
    await Promise.all([this.climb(), ...TERMS.map((terms) => this.keepOrganising(terms))]);
    for (const player of this.players) while (await this.crowd.readFeed(player));
  }

  toString() {
    return `${this.tournaments.length} tournaments, ${this.challenges.length} ladder games`;
  }

  private async keepOrganising(terms: (typeof TERMS)[number]) {
    const random = seededRandom(`${this.seed}:${terms.format}`);
    while (this.crowd.playing) {
      const first = Math.floor(random() * (PLAYERS - terms.maxPlayers + 1));
      const entrants = this.players.slice(first, first + terms.maxPlayers);
      const body = { name: terms.format, ruleset: 'battleship', ...terms };
      const { id } = await this.crowd.call(entrants[0], '/v1/tournaments', body);
      this.tournaments.push({ id, terms, entrants });
      const path = `/v1/tournaments/${id}`;
      await Promise.all(entrants.map((player) => this.crowd.call(player, `${path}/join`, {})));
      await this.poll(`Tournament ${id}`, async () => {
        await this.crowd.think();
        const running = `/v1/games?tournament=${id}&status=active`;
        const { items } = await this.crowd.call(entrants[0], running);
        // All at once, so that a round's last results race each other on the two nodes.
        await Promise.all(items.map((game) => this.end(game, randomItem(random, [0, 1]))));
        return (await this.crowd.call(entrants[0], path)).status === 'finished';
      });
    }
  }

  /** One game at a time, so that the results have one order. It stops when every pair has met. */
  private async climb() {
    const random = seededRandom(`${this.seed}:ladder`);
    const rungs = async (player: Player) => (await this.crowd.call(player, LADDER)).items;
    while (this.crowd.playing && this.challenges.length < PAIRS) {
      await sleep(POLL_MS);
      if (this.challenges.length > PAIRS * this.share) continue;
      const player = randomItem(random, this.players);
      const open = (await rungs(player)).filter((rung) => rung.challengeable);
      if (open.length === 0) continue;
      const { name, position } = randomItem<any>(random, open);
      const game = await this.crowd.call(player, `${LADDER}/challenges`, { opponent: name });
      this.challenges.push(game.id);
      // Nothing is played until the challenged player has been told, so that notice must not be lost.
      const other = this.players.find((it) => it.name === name);
      const isToMove = game.players[game.toMove[0]].id === other.id;
      const headline = isToMove ? 'Your turn' : 'The game has begun';
      await this.poll(`The notice of ${game.id}`, () =>
        this.notices.hasTold(other, game.id, headline),
      );
      const wins = random() < 0.7;
      await this.end(game, game.players.find((it) => (it.id === player.id) === wins).seat);
      // A loss moves nobody, so it cannot be waited for. Joining again applies it, racing the reaction.
      if (!wins) await this.crowd.call(player, `${LADDER}/me`, undefined, 'PUT');
      const holder = wins ? player.name : name;
      await this.poll(
        `Ladder game ${game.id}`,
        async () => (await rungs(player))[position - 1].name === holder,
      );
    }
  }

  private async end({ id, players }, winner: number) {
    const loser = this.players.find((player) => player.id === players[1 - winner].id);
    await this.crowd.call(loser, `/v1/games/${id}/resign`, {});
    this.winners.set(id, winner);
  }

  /** Unlike `eventually`, this lets a wrong reply fail the test. */
  private async poll(what: string, isDone: () => boolean | Promise<boolean>) {
    for (const deadline = Date.now() + PATIENCE_MS; !(await isDone()); await sleep(POLL_MS)) {
      if (Date.now() > deadline) throw new Error(`${what} is stuck.`);
    }
  }
}
