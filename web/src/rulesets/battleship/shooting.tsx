import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Schemas } from '../../api/client';
import { type GameEvent, isMyTurn } from '../../api/game';
import { useMedia } from '../../lib/use-media';
import { ProblemNote } from '../../ui/problem-note';
import type { TableProps } from '../kit/ruleset';
import { useOrders } from '../kit/use-orders';
import { FLEET_SIZES, markAt } from './fleet';
import { useRefusals } from './refusals';
import { On, Sea } from './sea';
import { Crosshair, ShipIcon } from './shapes';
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
  const { game, events, names, playing, play, faults, state } = props;
  const words = useWords();
  const refusals = useRefusals();
  // A fingertip is wider than a cell, so a touch aims first.
  const aimsFirst = useMedia('(pointer: coarse)');
  const [aim, setAim] = useState<string | null>(null);
  const [known, setKnown] = useState<{ cell: string; ply: number } | null>(null);

  const [own, other] = game.you === 1 ? [...state.boards].reverse() : state.boards;
  const armed = playing && state.phase === 'shooting';
  const firing = armed && isMyTurn(game);
  const isUnknown = (cell: string): boolean => markAt(other.grid, cell) === '.';
  const { orders, error, give } = useOrders(game, armed);
  const queue = (orders && 'shots' in orders && orders.shots?.filter(isUnknown)) || [];
  const aimed = firing && aim !== null && isUnknown(aim) ? aim : null;
  const wasted = armed && known?.ply === game.ply ? known.cell : null;

  function pick(cell: string): void {
    setKnown(isUnknown(cell) ? null : { cell, ply: game.ply });
    if (!isUnknown(cell)) return;
    if (!firing) {
      give({ shots: queue.includes(cell) ? queue.filter((c) => c !== cell) : [...queue, cell] });
    } else if (aimsFirst && aimed !== cell) setAim(cell);
    else play({ type: 'shot', cell });
  }

  function hint(): string {
    if (wasted) {
      return refusals[markAt(other.grid, wasted) === '*' ? 'marked-safe' : 'already-fired-at'];
    }
    if (!firing) return words.queueHint;
    return aimsFirst ? words.aimCell : words.pickCell;
  }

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
        target={armed ? { pick, queue, aimed, faults: wasted ? [wasted] : faults } : undefined}
      >
        {armed && (
          <div class="gunnery">
            <p class={wasted ? 'small clash' : 'small muted'} aria-live="polite">
              {hint()}
            </p>
            {aimed && (
              <button class="button primary" onClick={() => play({ type: 'shot', cell: aimed })}>
                {words.fire(words.cell(aimed))}
              </button>
            )}
            {queue.length > 0 && (
              <button class="button" onClick={() => give({ shots: [] })}>
                {words.clearQueue}
              </button>
            )}
          </div>
        )}
        <ProblemNote error={error} rules={refusals} />
      </Waters>
    </div>
  );
}

interface WatersProps {
  readonly board: Board;
  readonly title: string;
  readonly volley: readonly Shot[];
  /** Given for the board that the viewer can shoot at. */
  readonly target?: {
    readonly pick: (cell: string) => void;
    readonly queue: readonly string[];
    readonly aimed: string | null;
    readonly faults: readonly string[];
  };
  readonly children?: ComponentChildren;
}

function Waters({ board, title, volley, target, children }: WatersProps): JSX.Element {
  const words = useWords();
  const recent = volley.map(({ cell }) => cell);
  const queue = target?.queue ?? [];
  const isAfloat = (size: number, index: number): boolean =>
    index - FLEET_SIZES.indexOf(size) < board.afloat.filter((each) => each === size).length;

  function describe(cell: string): { label: string; enabled: boolean; selected: boolean } {
    const mark = markAt(board.grid, cell);
    const label = [
      mark === '.' && board.ships ? words.water : words.marks[mark],
      recent.includes(cell) && words.lastShot,
      queue.includes(cell) && words.queued(queue.indexOf(cell) + 1),
    ];
    return {
      label: label.filter(Boolean).join(', '),
      enabled: target !== undefined && mark === '.',
      selected: cell === target?.aimed,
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
        faults={target?.faults}
        onPick={target?.pick}
      >
        {queue.map((cell, index) => (
          <On key={cell} cell={cell}>
            <g class="queued">
              <circle r="12" />
              <text>{index + 1}</text>
            </g>
          </On>
        ))}
        {target?.aimed && (
          <On cell={target.aimed}>
            <Crosshair />
          </On>
        )}
      </Sea>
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
      {children}
    </section>
  );
}
