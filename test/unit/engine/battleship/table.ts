import { seededRandom } from '../../../../src/platform/primitives/random';
import { battleshipRules as battleship } from '../../../../src/rulesets/battleship/rules/rules';
import { committedDraw } from '../../../../src/rulesets/kit/rules/chance';
import { Refusal } from '../../../../src/rulesets/kit/rules/refusal';

export const rows = (picture) => picture.trim().split(/\s*\n\s*/);

export const GRID = rows(`
  SSSS.SSS..
  ..........
  SSS.SS.SS.
  ..........
  SS.S.S.S.S
  ..........
  ..........
  ..........
  ..........
  ..........`);

export const shipsOf = (text) => text.split(', ').map((ship) => ship.split(' '));

/** The fleet of GRID, in canonical order. */
export const SHIPS = shipsOf(
  'A1 B1 C1 D1, F1 G1 H1, A3 B3 C3, E3 F3, H3 I3, A5 B5, D5, F5, H5, J5',
);

export const EDGE_GRID = rows(`
  S.S.S....S
  .........S
  .........S
  S.........
  .........S
  S........S
  S.........
  ........SS
  ..........
  SSS...SSSS`);

export const chanceFrom = (seed) => ({
  draw: (n) => committedDraw('00', String(seed), ['', ''], n),
  random: seededRandom(seed),
});

/** Plays moves through the ruleset and keeps the position and the log. */
export class Table {
  position = battleship.initial;
  log = [];
  ply = 0;

  constructor(public chance = { draw: () => Uint8Array.of(0), random: seededRandom(1) }) {}

  /** Both fleets placed, and seat 0 to shoot. */
  static shooting(grid0 = GRID, grid1 = GRID) {
    const table = new Table();
    table.play(0, { type: 'place-fleet', grid: grid0 });
    table.play(1, { type: 'place-fleet', grid: grid1 });
    return table;
  }

  decide(seat, move) {
    const turn = { seat, ply: this.ply + 1, chance: this.chance };
    return (
      battleship.checkPhase(this.position, move) ?? battleship.decide(this.position, move, turn)
    );
  }

  play(seat, move) {
    expect(this.toMove).toContain(seat);
    const events = this.decide(seat, move);
    if (events instanceof Refusal) throw new Error(events.detail);
    if (move.type === 'shot') this.ply++;
    this.log.push(...events);
    this.position = events.reduce(battleship.evolve, this.position);
    return events;
  }

  shoot(seat, ...cells) {
    return cells.flatMap((cell) => this.play(seat, { type: 'shot', cell }));
  }

  get toMove() {
    return battleship.toMove(this.position);
  }

  view(viewer, revealed = false) {
    return battleship.view(this.position, { viewer, revealed });
  }

  events(viewer, revealed = false) {
    return this.log.map((event) => battleship.viewEvent(event, { viewer, revealed }));
  }
}
