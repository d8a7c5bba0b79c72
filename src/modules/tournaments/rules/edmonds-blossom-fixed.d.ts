declare module 'edmonds-blossom-fixed' {
  /** Gives each vertex its mate, or -1, in a matching of the greatest weight. */
  export default function blossom(
    edges: [from: number, to: number, weight: number][],
    maxCardinality: boolean,
  ): number[];
}
