import { useSite } from './browser';
import { Visitor } from './visitor';

const site = useSite();

it('starts a game against the computer, and shows its answer to a shot', async () => {
  const anna = await Visitor.signedIn(site, 'anna');
  await anna.page.goto('/');
  await anna.page.getByRole('link', { name: 'Or play the computer' }).click();
  await anna.page.getByText('Hard', { exact: true }).waitFor();
  await anna.page.getByText('Anyone', { exact: true }).click();
  await anna.page.getByText('Computer', { exact: true }).click();
  await anna.page.getByText('Hard', { exact: true }).click();
  await anna.press('Start the game');
  await anna.sees('Place your fleet');
  await anna.sees('bot-hard');
  await anna.page.getByRole('button', { name: /random/i }).click();
  await anna.sees(/All ten/);
  await anna.press('Confirm fleet');

  const id = anna.page.url().split('/').at(-1)!;
  await anna.sees('Your turn');
  for (
    let game = await anna.view(id);
    !/[ox#]/.test(game.state.boards[0].grid.join(''));
    game = await anna.view(id)
  ) {
    if (game.legalMoves.length === 0) continue;
    await anna.spot(game.legalMoves[0].cell).click();
    await anna.seesPly(game.ply + 1);
  }
  await anna.sees(/\d+\. bot-hard: /);
});
