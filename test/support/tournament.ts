import type { Client, TestServer } from './server';
import { everyItem, Table } from './table';

export const TOURNAMENTS = '/v1/tournaments';
export const TERMS = { name: 'Winter Cup', ruleset: 'ladya', format: 'round-robin' };

export async function signUps(server: TestServer, count: number) {
  const players: Client[] = [];
  while (players.length < count) players.push(await server.signUp());
  return players;
}

/** A tournament, driven through the API. Once it has started, `players` is in order of seed. */
export class Tournament {
  constructor(
    readonly server: TestServer,
    readonly organiser: Client,
    public players: Client[],
    readonly id: string,
    readonly invite?: string,
  ) {}

  /** Organises one and has it joined: by these players, or by this many new ones. */
  static async open(server: TestServer, field: number | Client[], terms = {}, organiser?: Client) {
    organiser ??= await server.signUp();
    const { body } = await organiser.post(TOURNAMENTS, { ...TERMS, ...terms }).expect(201);
    const players = typeof field === 'number' ? await signUps(server, field) : field;
    const cup = new Tournament(server, organiser, players, body.id, body.invite ?? undefined);
    for (const player of players) await cup.join(player).expect(200);
    return cup;
  }

  static async start(server: TestServer, field: number | Client[], terms = {}) {
    const cup = await Tournament.open(server, field, terms);
    await cup.organiser.post(`${cup.path}/start`).expect(200);
    const bySeed = (await cup.standings()).sort((a, b) => a.seed - b.seed);
    cup.players = bySeed.map(({ playerId }) => cup.player(playerId));
    return cup;
  }

  get path() {
    return `${TOURNAMENTS}/${this.id}`;
  }

  /** The same tournament and players, on another node. */
  at(node: TestServer) {
    const players = this.players.map((player) => player.at(node));
    return new Tournament(node, this.organiser.at(node), players, this.id, this.invite);
  }

  player(id: string) {
    return this.players.find((player) => player.id === id);
  }

  join(player: Client) {
    return player.post(`${this.path}/join`, { invite: this.invite });
  }

  withdraw(player: Client) {
    return player.post(`${this.path}/withdraw`);
  }

  async view(reader = this.organiser) {
    return (await reader.get(this.path).expect(200)).body;
  }

  standings() {
    return everyItem(this.organiser, `${this.path}/standings?limit=4`);
  }

  /** One field of the standings, in the order of `players`. */
  async column(field: string) {
    const rows = await this.standings();
    return this.players.map(({ id }) => rows.find(({ playerId }) => playerId === id)[field]);
  }

  pairings(round?: number) {
    const only = round ? `&round=${round}` : '';
    return everyItem(this.organiser, `${this.path}/pairings?limit=4${only}`);
  }

  /** Who meets whom in a round, board by board, as indexes into `players`. */
  async boards(round: number) {
    return (await this.pairings(round)).map(({ playerIds }) =>
      playerIds.map((id) => this.players.indexOf(this.player(id))).sort(),
    );
  }

  /** The running games of a player, or of two against each other. */
  async running(player: Client, opponent?: Client) {
    const query = `tournament=${this.id}&player=${player.name}&status=active&limit=200`;
    return (await everyItem(player, `/v1/games?${query}`))
      .map(({ id, players }) => {
        const seated = players.map(({ name }) => this.players.find((each) => each.name === name));
        return new Table(this.server, seated, id);
      })
      .filter(({ players }) => !opponent || players.includes(opponent));
  }

  /** The loser resigns a game between the two, and the result is counted. */
  async beat(winner: Client, loser: Client) {
    const [table] = await this.running(winner, loser);
    await loser.post(`${table.path}/resign`).expect(200);
    await this.server.pass();
    return table;
  }

  /** The higher seed wins each game that is left in this round. */
  async playRound() {
    const pairings = await this.pairings((await this.view()).round);
    for (const { playerIds, games } of pairings.filter(({ finished }) => !finished)) {
      const loser = this.players.findLast(({ id }) => playerIds.includes(id));
      for (const id of games) await loser.post(`/v1/games/${id}/resign`);
    }
    await this.server.pass();
  }

  async playOut() {
    for (let rounds = 0; rounds < 10 && (await this.view()).status === 'running'; rounds++) {
      await this.playRound();
    }
    expect((await this.view()).status).toBe('finished');
  }
}
