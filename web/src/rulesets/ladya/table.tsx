import type { JSX } from 'preact';
import type { Schemas } from '../../api/client';
import { type GameEvent, isMyTurn } from '../../api/game';
import { useMedia } from '../../lib/use-media';
import { ProblemNote } from '../../ui/problem-note';
import type { TableProps } from '../kit/ruleset';
import { useOrders } from '../kit/use-orders';
import { Boat, type ShownStep } from './boat';
import { hasWakeStep } from './house-rules';
import { useNarrator } from './narrator';
import { useRefusals } from './refusals';
import { afterSteps, type Sailor, sailsFor, spentDie } from './sails';
import { Die } from './shapes';
import { useDraft } from './use-draft';
import { useWords } from './words';

const RECENT_TURNS = 3;

/** The steps of the last sail, with those of any `A A` that earned it. */
function lastSteps(events: readonly GameEvent[]): ShownStep[] {
  const turns = events.filter((event) => event.type === 'sailed' || event.type === 'passed');
  const steps: ShownStep[] = [];
  const last = turns.findLastIndex(({ type }) => type === 'sailed');
  for (const turn of turns.slice(0, last + 1).reverse()) {
    if (turn.type !== 'sailed' || turn.seat !== turns[last].seat) break;
    steps.unshift(...turn.steps);
  }
  return steps;
}

export function Table(props: TableProps): JSX.Element | null {
  const { state } = props.game;
  return state?.ruleset === 'ladya' ? <Afloat {...props} state={state} /> : null;
}

function Afloat(props: TableProps & { state: Schemas['LadyaState'] }): JSX.Element {
  const { game, events, names, playing, play, faults, state } = props;
  const words = useWords();
  const refusals = useRefusals(game);
  const upright = useMedia('(max-width: 40rem)');
  const seat = game.you ?? 0;
  const dice = playing && isMyTurn(game) ? state.dice : null;
  const wakeStep = hasWakeStep(game);
  const sails = dice ? sailsFor(state.sailors, seat, dice, { wakeStep }) : [];
  const draft = useDraft(sails, game.ply);
  const { taken, movable, picked, targets, refused } = draft;
  const sailors = afterSteps(state.sailors, seat, taken);

  const sailorOn = (hole: string): Sailor | undefined =>
    sailors.find((sailor) => sailor.hole === hole);
  const planned = taken.map((step) => ({
    ...step,
    captured: state.sailors.some((sailor) => sailor.hole === step.to && sailor.seat !== seat),
  }));

  // Under the house rule, a waking sailor lands a hole short of where habit says.
  const wakesShort =
    !wakeStep &&
    sails.some(([{ from }, second]) => from === picked && !second && !sailorOn(from)?.awake);

  function describe(hole: string): string {
    const sailor = sailorOn(hole);
    const target = targets.some(({ to }) => to === hole);
    if (!sailor) return target ? words.moveHere : words.empty;
    return [
      sailor.seat === game.you ? words.yours : words.sailorOf(names[sailor.seat]),
      sailor.awake ? words.awake : words.asleep,
      movable.includes(hole) && words.canMove,
      target && words.captureHere,
    ]
      .filter(Boolean)
      .join(', ');
  }

  function whyNot(hole: string): string {
    const sailor = sailorOn(hole);
    if (!sailor || sailor.seat !== seat) {
      if (wakesShort) return words.shortWake;
      return refusals[picked ? 'wrong-distance' : sailor ? 'enemy-sailor' : 'no-sailor'];
    }
    if (taken.some(({ to }) => to === hole)) return refusals['same-sailor-twice'];
    if (sailor.awake) return words.stuck;
    if (!dice?.includes('A')) return refusals['wake-needs-a'];
    const first = state.sailors.find((each) => each.seat === seat && !each.awake);
    return hole === first?.hole ? words.stuck : refusals['wake-nearest-stern'];
  }

  function hint(): string {
    if (refused) return whyNot(refused);
    if (draft.whole) return words.ready;
    if (picked) return wakesShort ? words.shortWake : words.pickHole;
    return taken.length > 0 ? words.pickSecond : words.pickSailor;
  }

  const lastThrow = events.findLast((event) => event.type === 'dice-thrown');
  const spent = spentDie(seat, state.dice ?? [], taken);
  return (
    <div
      class={upright ? 'ladya upright' : 'ladya'}
      onKeyDown={({ key }) => key === 'Escape' && draft.undo?.()}
    >
      <Boat
        {...{ upright, movable, picked, targets, describe }}
        nearSeat={seat}
        sailors={sailors}
        trail={taken.length > 0 ? planned : lastSteps(events)}
        faults={refused ? [refused] : faults}
        onPick={draft.press}
      />
      <div class="stack">
        <div class="helm">
          <div class="dice" role="group" aria-label={words.dice}>
            {(state.dice ?? lastThrow?.dice)?.map((face, index) => (
              <Die key={index} face={face} spent={!state.dice || draft.whole || index === spent} />
            ))}
          </div>
          <p class={refused ? 'helm-hint clash' : 'helm-hint'} aria-live="polite">
            {dice ? hint() : lastThrow && words.thrownBy(names[lastThrow.seat])}
          </p>
          {playing && (
            <>
              <button
                class="button primary"
                aria-disabled={!draft.whole}
                onClick={() => draft.whole && play({ type: 'sail', steps: [...taken] })}
              >
                {words.play}
              </button>
              <button class="button" aria-disabled={!draft.undo} onClick={() => draft.undo?.()}>
                {words.undo}
              </button>
            </>
          )}
        </div>
        <RecentTurns {...props} />
        {playing && <PlayForced {...props} />}
      </div>
    </div>
  );
}

function RecentTurns({ events, names }: TableProps): JSX.Element {
  const narrate = useNarrator();
  const lines = events.flatMap((event, index) => narrate(event, names, events[index - 1]) ?? []);
  return (
    <ol class="recent-turns small" aria-label={useWords().latest}>
      {lines.slice(-RECENT_TURNS).map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ol>
  );
}

function PlayForced({ game }: TableProps): JSX.Element {
  const { orders, error, give } = useOrders(game, true);
  return (
    <>
      <label class="play-forced small">
        <input
          type="checkbox"
          checked={orders !== null && 'playForced' in orders && orders.playForced === true}
          onChange={(event) => give({ playForced: event.currentTarget.checked })}
        />
        {useWords().playForced}
      </label>
      <ProblemNote error={error} />
    </>
  );
}
