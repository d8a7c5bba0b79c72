/** The sum of the features, each times its weight. */
export function weighted(weights: ArrayLike<number>, features: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < features.length; at++) sum += weights[at] * features[at];
  return sum;
}
