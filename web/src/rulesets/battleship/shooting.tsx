import type { JSX } from 'preact';
import type { Schemas } from '../../api/client';
import type { GameEvent } from '../../api/game';
import { Prompt } from '../kit/prompt';
import type { TableProps } from '../kit/ruleset';
import { FLEET_SIZES, markAt } from './fleet';
import { On, Sea } from './sea';
import { Crosshair, ShipIcon } from './shapes';
import { type Gunnery, useGunnery } from './use-gunnery';
import { useWords } from './words';

type Board = Schemas['BattleshipState']['boards'][number];
type Shot = Schemas['ShotFiredEvent'];

/** The shots of the latest turn that was aimed at a board. */
function lastVolley(events: readonly GameEvent[], target: number): Shot[] {
  const shots = events.filter((event) => event.type === 'shot-fired');
  const upToLast = shots.slice(0, shots.findLastIndex(({ seat }) => seat !== target) + 1);
  return upToLast.slice(upToLast.findLastIndex(({ seat }) => seat === target) + 1);
}

export function Shooting(props: TableProps & { state: Schemas['BattleshipState'] }): JSX.Element {
  const { game, events, names, playing, state } = props;
  const words = useWords();
  const [own, other] = game.you === 1 ? [...state.boards].reverse() : state.boards;
  const gunnery = useGunnery(props, other.grid, playing && state.phase === 'shooting');

  const titleOf = ({ seat }: Board): string => {
    if (game.you === null) return words.fleetOf(names[seat]);
    return seat === game.you ? words.yourFleet : words.theirFleet;
  };

  return (
    <div class={state.phase === 'placing' ? 'seas' : 'seas shooting'}>
      <Waters board={own} title={titleOf(own)} volley={lastVolley(events, own.seat)} />
      <Waters
        board={other}
        title={titleOf(other)}
        volley={lastVolley(events, other.seat)}
        gunnery={gunnery}
      />
    </div>
  );
}

interface WatersProps {
  readonly board: Board;
  readonly title: string;
  readonly volley: readonly Shot[];
  /** Given for the board that the viewer can shoot at. */
  readonly gunnery?: Gunnery | null;
}

function Waters({ board, title, volley, gunnery }: WatersProps): JSX.Element {
  const words = useWords();
  const recent = volley.map(({ cell }) => cell);
  const { queue = [], unsaved = [], aimed, flying } = gunnery ?? {};
  const sighted = flying ?? aimed;
  const isAfloat = (size: number, index: number): boolean =>
    index - FLEET_SIZES.indexOf(size) < board.afloat.filter((each) => each === size).length;

  function describe(cell: string): { label: string; enabled: boolean; selected: boolean } {
    const mark = markAt(board.grid, cell);
    const label = [
      mark === '.' && board.ships ? words.water : words.marks[mark],
      recent.includes(cell) && words.lastShot,
      queue.includes(cell) && words.queued(queue.indexOf(cell) + 1),
      (unsaved.includes(cell) || cell === flying) && words.beingSent,
    ];
    return {
      label: label.filter(Boolean).join(', '),
      enabled: Boolean(gunnery) && !flying && mark === '.',
      selected: cell === sighted,
    };
  }

  return (
    <section class="waters">
      <h2>{title}</h2>
      <Sea
        label={title}
        grid={board.grid}
        ships={board.ships}
        describe={describe}
        recent={recent}
        faults={gunnery?.faults}
        onPick={gunnery?.pick}
      >
        {[...new Set([...queue, ...unsaved])].map((cell, index) => (
          <On key={cell} cell={cell}>
            <g class={unsaved.includes(cell) ? 'queued unsaved' : 'queued'}>
              <circle r="12" />
              <text>{unsaved.includes(cell) ? '…' : index + 1}</text>
            </g>
          </On>
        ))}
        {sighted && (
          <On cell={sighted}>
            <Crosshair />
          </On>
        )}
      </Sea>
      {gunnery && <Trigger {...gunnery} />}
      {board.placed && (
        <div class="tally">
          {FLEET_SIZES.map((size, index) => (
            <ShipIcon
              key={index}
              decks={size}
              condition={isAfloat(size, index) ? 'afloat' : 'sunk'}
            />
          ))}
        </div>
      )}
      <p class="volley small">
        {volley
          .slice(-3)
          .map(({ cell, outcome }) => `${words.cell(cell)} — ${words.outcomes[outcome]}`)
          .join(', ')}
      </p>
    </section>
  );
}

function Trigger({ hint, clash, aimed, queue, fire, clearQueue }: Gunnery): JSX.Element {
  const words = useWords();
  return (
    <Prompt text={hint} clash={clash}>
      {aimed && (
        <button class="button primary" onClick={() => fire(aimed)}>
          {words.fire(words.cell(aimed))}
        </button>
      )}
      {queue.length > 0 && (
        <button class="button" onClick={clearQueue}>
          {words.clearQueue}
        </button>
      )}
    </Prompt>
  );
}
