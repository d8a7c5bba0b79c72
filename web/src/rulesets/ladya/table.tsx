import type { JSX } from 'preact';
import { boardOf } from '../../../../src/rulesets/ladya/rules/view';
import type { Schemas } from '../../api/client';
import { type GameEvent, isMyTurn } from '../../api/game';
import { shortName } from '../../api/names';
import { useMedia } from '../../lib/use-media';
import { Prompt } from '../kit/prompt';
import type { TableProps } from '../kit/ruleset';
import { type StandingOrders, useOrders } from '../kit/use-orders';
import { Boat, type ShownStep } from './boat';
import { hintFor } from './hints';
import { hasWakeStep } from './house-rules';
import { useNarrator } from './narrator';
import { useRefusals } from './refusals';
import { RulesButton } from './rules-button';
import { afterSteps, type Sailor, sailsFor, spentDie } from './sails';
import { Die } from './shapes';
import { useDraft } from './use-draft';
import { useWords } from './words';

const RECENT_TURNS = 3;
/** The letters of a name that fit on a line beside an upright boat. */
const NARROW_NAME = 10;
const NO_ORDERS: Schemas['LadyaOrders'] = { ruleset: 'ladya', playForced: false };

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
  const { game, events, names, playing, play, sending, faults, state } = props;
  const words = useWords();
  const refusals = useRefusals(game);
  const upright = useMedia('(max-width: 40rem)');
  const shortNames = upright ? names.map((name) => shortName(name, NARROW_NAME)) : names;
  const seat = game.you ?? 0;
  const dice = playing && isMyTurn(game) ? state.dice : null;
  const wakeStep = hasWakeStep(game);
  const sails = dice ? sailsFor(state.sailors, seat, dice, { wakeStep }) : [];
  const draft = useDraft(sails, game.ply, sending !== null);
  const orders = useOrders(game, playing, NO_ORDERS);
  const { taken, movable, picked, targets, refused } = draft;
  const sailors = afterSteps(state.sailors, seat, taken);

  const sailorOn = (hole: string): Sailor | undefined =>
    sailors.find((sailor) => sailor.hole === hole);
  const planned = taken.map((step) => ({
    ...step,
    captured: state.sailors.some((sailor) => sailor.hole === step.to && sailor.seat !== seat),
  }));

  const ready = draft.whole && !sending;
  const untouched = !draft.chosen && taken.length === 0 && !refused;
  const halted = dice && untouched && orders.stored?.playForced && game.drawOffer === 1 - seat;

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

  function hint(): string {
    if (sending) return words.sending;
    if (halted) return words.halted(game.clocks[seat].deadline !== null);
    if (!dice) return lastThrow ? words.thrownBy(shortNames[lastThrow.seat]) : '';
    const board = boardOf(state.sailors);
    const key = hintFor({ board, seat, dice: [dice[0], dice[1]], houseRules: { wakeStep } }, draft);
    return { ...refusals, ...words.hints }[key];
  }

  const lastThrow = events.findLast((event) => event.type === 'dice-thrown');
  const prompt = (
    <Prompt text={hint()} clash={Boolean(refused ?? halted)}>
      {playing && (
        <button
          class="button primary"
          aria-disabled={!ready}
          onClick={() => ready && play({ type: 'sail', steps: [...taken] })}
        >
          {words.play}
        </button>
      )}
    </Prompt>
  );
  const spent = spentDie(seat, state.dice ?? [], taken);
  return (
    <div
      class={upright ? 'ladya upright' : 'ladya'}
      onKeyDown={({ key }) => key === 'Escape' && draft.undo?.()}
    >
      <div class="boat-and-helm">
        <Boat
          {...{ upright, movable, picked, targets, describe }}
          nearSeat={seat}
          sailors={sailors}
          trail={taken.length > 0 ? planned : lastSteps(events)}
          faded={draft.chosen}
          faults={refused ? [refused] : faults}
          onPick={draft.press}
        />
        {upright && prompt}
        <div class="stack">
          <div class="helm">
            <div class="dice" role="group" aria-label={words.dice}>
              {(state.dice ?? lastThrow?.dice)?.map((face, index) => (
                <Die
                  key={index}
                  face={face}
                  spent={!state.dice || draft.whole || index === spent}
                />
              ))}
            </div>
            {!upright && prompt}
            <div class="helm-buttons">
              {playing && (
                <button class="button" aria-disabled={!draft.undo} onClick={() => draft.undo?.()}>
                  {words.undo}
                </button>
              )}
              <RulesButton wakeStep={wakeStep} />
            </div>
          </div>
          {playing && <PlayForced {...orders} />}
          <RecentTurns events={events} names={shortNames} />
        </div>
      </div>
    </div>
  );
}

function RecentTurns({ events, names }: Pick<TableProps, 'events' | 'names'>): JSX.Element {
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

function PlayForced(orders: StandingOrders<Schemas['LadyaOrders']>): JSX.Element {
  const { stored, saving, error, give } = orders;
  const words = useWords();
  return (
    <div class="play-forced small">
      <label>
        <input
          type="checkbox"
          checked={(saving ?? stored)?.playForced ?? false}
          indeterminate={(saving ?? stored) === null}
          onChange={(event) => give({ ...NO_ORDERS, playForced: event.currentTarget.checked })}
        />
        {words.playForced}
      </label>
      <p class={error ? 'clash' : 'muted'} aria-live="polite">
        {saving && words.saving}
        {Boolean(error) && words.unsaved}
      </p>
    </div>
  );
}
