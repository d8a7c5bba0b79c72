import { useEffect, useRef, useState } from 'preact/hooks';
import { api, type Schemas, unwrap } from '../../api/client';
import type { Game } from '../../api/game';

type Orders = Schemas['Orders'];

export interface StandingOrders {
  readonly orders: Orders | null;
  readonly error: unknown;
  readonly give: (orders: Orders) => void;
}

/** A change shows at once. Requests go one at a time, and only the last one's reply is believed. */
export function useOrders(game: Game, wanted: boolean): StandingOrders {
  const [orders, setOrders] = useState<Orders | null>(null);
  const [error, setError] = useState<unknown>(null);
  const last = useRef<Promise<void>>(Promise.resolve());
  const params = { path: { id: game.id } };

  function inTurn(request: () => Promise<Orders>, failed: (error: unknown) => void): void {
    const mine: Promise<void> = last.current.then(request).then((left) => {
      if (last.current === mine) setOrders(left);
    }, failed);
    last.current = mine;
  }

  const read = (): void =>
    inTurn(() => unwrap(api.GET('/v1/games/{id}/orders', { params })), setError);

  function give(body: Orders): void {
    setOrders(body);
    setError(null);
    inTurn(
      () => unwrap(api.PUT('/v1/games/{id}/orders', { params, body })),
      (refusal) => {
        setError(refusal);
        read();
      },
    );
  }

  // Playing orders uses them up.
  useEffect(() => {
    setError(null);
    if (wanted) read();
  }, [wanted, game.ply]);

  return { orders: wanted ? orders : null, error: wanted ? error : null, give };
}
