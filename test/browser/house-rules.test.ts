import { PHONE, useSite } from './browser';
import { Visitor } from './visitor';

const site = useSite();

const NARROW = { ...PHONE, viewport: { width: 360, height: 740 } };

it('makes an unrated game in which an A only wakes, warns the joiner, and plays a wake', async () => {
  const anna = await Visitor.signedIn(site, 'anna', { ...NARROW, locale: 'en-GB' });
  const boris = await Visitor.signedIn(site, 'борис', NARROW);

  await anna.page.goto('/#/new?ruleset=ladya');
  const rated = anna.page.getByLabel('Rated');
  await rated.check();
  await anna.page.getByLabel('House rule: “A” only wakes').check();
  expect([await rated.isChecked(), await rated.isEnabled()]).toEqual([false, false]);
  await anna.press('Create the game');
  await anna.sees('Waiting for an opponent');
  const id = anna.page.url().split('/').at(-1);
  expect(await anna.view(id)).toMatchObject({ rated: false, houseRules: { wakeStep: false } });

  await boris.page.goto('/');
  const offer = boris.page.getByRole('listitem').filter({ hasText: anna.api.name });
  expect(await offer.textContent()).toContain('Особое правило: «A» только будит');
  expect(await boris.fitsItsScreen()).toBe(true);
  await offer.getByRole('link').click();
  await boris.sees('на 3 лунки вместо 4');
  await boris.sees('и тот идёт только на вторую кость');
  await boris.press('Играть');
  await anna.sees('Opening throw');
  await anna.sees('House rule: “A” only wakes');

  // Everyone is asleep, so the first throw that can be played has an A, and must wake.
  const { toMove, state } = await anna.view(id);
  const [seat] = toMove;
  const player = [anna, boris][seat];
  const other = Math.max(...state.dice.map((face) => ['A', 'II', 'III', 'IV'].indexOf(face) + 1));
  const hint = player.page.locator('.helm-hint.clash');

  await player.spot(`m${other + 1}`).click({ force: true });
  expect(await hint.textContent()).toBe(
    [
      'The A only wakes this sailor. It leaps the other die.',
      'A только будит матроса. Он идёт на вторую кость.',
    ][seat],
  );
  await player.spot(`m${other}`).click();
  expect(await player.page.locator('.die.spent').count()).toBe(2);
  await player.page.locator('.helm .primary').click();
  await player.seesPly(1);
  const { body } = await anna.api.get(`/v1/games/${id}/moves`);
  expect(body.items[0].steps).toMatchObject([
    { from: ['a1', 'b1'][seat], to: `m${other}`, woke: true },
  ]);
});

it("leaves a ruleset's house rule behind when another game is chosen", async () => {
  const anna = await Visitor.signedIn(site, 'anna');
  await anna.page.goto('/#/new?ruleset=ladya');
  await anna.page.getByLabel('House rule').check();
  await anna.page.getByLabel('Battleship').check();
  await anna.page.getByLabel('Rated').check();
  await anna.press('Create the game');
  await anna.sees('Waiting for an opponent');

  const game = await anna.view(anna.page.url().split('/').at(-1));
  expect([game.ruleset, game.rated, game.houseRules]).toEqual(['battleship', true, {}]);
  expect(await anna.page.getByText('House rule').count()).toBe(0);
});
