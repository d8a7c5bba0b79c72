import rate from 'glicko2-lite';

export interface Glicko {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

export const UNRATED: Glicko = { rating: 1500, deviation: 350, volatility: 0.06 };

const TAU = 0.5;
const ESTABLISHED_DEVIATION = 110;

export const isEstablished = ({ deviation }: Glicko): boolean => deviation <= ESTABLISHED_DEVIATION;

/** Ratings are stored whole, and shown to two decimal places. */
export const rounded = (value: number): number => Math.round(value * 100) / 100;

/** A player's rating after one rating period. A score is 1 for a win, 0.5 for a draw, 0 for a loss. */
export function afterPeriod(
  player: Glicko,
  games: readonly { readonly opponent: Glicko; readonly score: number }[],
): Glicko {
  const { rating, rd, vol } = rate(
    player.rating,
    player.deviation,
    player.volatility,
    games.map(({ opponent, score }) => [opponent.rating, opponent.deviation, score]),
    { tau: TAU },
  );
  return { rating, deviation: rd, volatility: vol };
}
