import type { Strategies, Strategy } from '../../kit/bots/strategy';
import { otherSeat } from '../../kit/rules/seat';
import { crewSize, holeName } from '../rules/board';
import type { LadyaTypes } from '../rules/types';
import { boardOf } from '../rules/view';
import { bestSail, type Judge } from './choice';
import { expectedGain, materialLead } from './material';
import { Network } from './network';
import { WEIGHTS } from './weights';

const byCaptures: Judge = (board, seat) => -crewSize(board, otherSeat(seat));

const byMaterialAfterNextThrow: Judge = (board, seat, thrower, houseRules) =>
  materialLead(board, seat) +
  (thrower === seat ? 1 : -1) * expectedGain(board, thrower, houseRules);

function strategyOf(judge: Judge): Strategy<LadyaTypes> {
  return {
    move(view, seat, random, { houseRules }) {
      const sail =
        view.dice && bestSail(judge, boardOf(view.sailors), seat, view.dice, houseRules, random);
      if (!sail) throw new Error(`Seat ${seat} has no throw that it can play.`);
      return {
        type: 'sail',
        steps: sail.steps.map(({ from, to }) => ({ from: holeName(from), to: holeName(to) })),
      };
    },
    // A lone sailor has no choices, so skill is over: play on only against a sleeper.
    acceptsDraw: (view, seat) => materialLead(boardOf(view.sailors), seat) <= 0,
  };
}

export const ladyaStrategies: Strategies<LadyaTypes> = {
  easy: strategyOf(byCaptures),
  medium: strategyOf(byMaterialAfterNextThrow),
  hard: strategyOf(new Network(Float64Array.from(WEIGHTS)).judge),
};
