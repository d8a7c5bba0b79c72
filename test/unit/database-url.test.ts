import { freePort } from '../support/loopback';
import { refusal } from '../support/open-database';

describe('without a server', () => {
  it('names the address that does not answer, and not the password', async () => {
    const port = await freePort();
    expect(await refusal({ DATABASE_URL: `postgres://ann:s3cret@127.0.0.1:${port}/games` })).toBe(
      `Cannot reach the database "games" at 127.0.0.1:${port}: connect ECONNREFUSED 127.0.0.1:${port}.`,
    );
  });

  it.each([
    'ann:s3cret@127.0.0.1/games',
    'mysql://ann:s3cret@127.0.0.1/games',
    'postgres://ann:s3cret@127.0.0.1:port/games',
    'postgres://ann:12/s3cret@127.0.0.1/games',
    'postgres://ann:12#s3cret@127.0.0.1/games',
    'postgres://ann:p@ss/s3cret@127.0.0.1/games',
  ])('refuses %s without repeating it', async (url) => {
    const message = await refusal({ DATABASE_URL: url });
    expect(message).toContain('DATABASE_URL must look like');
    expect(message).not.toContain('s3cret');
  });
});
