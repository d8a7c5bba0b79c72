import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Game, GameEvent, Review } from '../../../api/game';
import type { Ruleset } from '../../../rulesets/kit/ruleset';
import { Loaded } from '../../../ui/loaded';
import { useLines } from '../use-lines';
import { Graph } from './graph';
import { KeyMoments } from './key-moments';
import { keyMoments } from './moments';
import { Options } from './options';
import { Scorecards } from './scorecards';
import { Stepper } from './stepper';
import { useChoice } from './use-choice';
import { usePlace } from './use-place';

interface Props {
  readonly game: Game;
  readonly events: readonly GameEvent[];
  readonly names: readonly string[];
  readonly ruleset: Ruleset;
  readonly review: Review;
}

/** A review that has moves. It opens at the one that mattered most. */
export function Study({ game, events, names, ruleset, review }: Props): JSX.Element {
  const { moves } = review;
  const near = game.you ?? 0;
  const reviewWords = ruleset.useReviewWords();
  const lines = useLines(events, names, ruleset);
  const moments = keyMoments(moves);
  const [index, go] = usePlace(moves, moments[0]?.index ?? 0);
  const move = moves[index];
  const choice = useChoice(game.id, move);
  const stage = useRef<HTMLDivElement>(null);

  function visit(to: number): void {
    go(to);
    stage.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div class="review">
      <div class="stack">
        <Scorecards {...{ review, names, near, reviewWords }} />
        <Graph {...{ moves, moments, names, near, index, go }} />
        <KeyMoments {...{ moves, moments, names, index }} go={visit} />
      </div>
      <div class="stack stage" ref={stage}>
        <div class="stack position" aria-busy={!choice.error && choice.data?.reviewed !== move}>
          <Loaded from={choice}>
            {(shown) => (
              <ruleset.Choice {...shown} names={names}>
                <Options {...shown} reviewWords={reviewWords} />
              </ruleset.Choice>
            )}
          </Loaded>
        </div>
        <Stepper
          {...{ moves, index, go, reviewWords }}
          line={lines.find(({ seq }) => seq === move.seq)?.text}
        />
      </div>
    </div>
  );
}
