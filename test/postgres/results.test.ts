import { finishesAtOnce } from '../support/ratings';
import { useServer } from '../support/server';

const server = useServer({ RATE_LIMITS: 'off' });

describe('Ratings on two nodes', () => {
  finishesAtOnce(server, server.useAnotherNode());
});
