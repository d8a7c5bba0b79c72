import { fire, playedOut, shooting, texted } from './reader';

describe.each(['battleship', 'ladya'])('a narrow board of %s', (ruleset) => {
  const stories = [playedOut(ruleset, 1, 20), playedOut(ruleset)];

  it.each(['anna', 'Щ'.repeat(30), '王'.repeat(30), null])('fits 30 columns with %s', (name) => {
    for (const story of stories) {
      for (const lang of ['en', 'ru'] as const) {
        const lines = texted(story, { lang, names: [name, name] }, 'narrow').split('\n');
        expect(lines.filter((line) => line.replaceAll('王', '..').length > 30)).toEqual([]);
      }
    }
  });
});

it.each(['wide', 'narrow'] as const)('a %s board tells the last move as of then', (layout) => {
  const story = fire(shooting(), 'A1 J10');
  expect(texted(story, {}, layout)).toMatch(/Last move:\s2\. anna: J10 — miss\n\nTo move: boris/);
  expect(texted(story, { at: 6, lang: 'ru' }, layout)).toMatch(/ход:\s1\. anna: А-1 — ранен\n/);
  expect(texted(story, { at: 5 }, layout)).not.toContain('Last move');
});

it('shows the same holes of the boat in both layouts', () => {
  const story = playedOut('ladya', 1, 20);
  const rows = [...texted(story, {}, 'wide').matchAll(/ [amb]((?: {2}[.xoXO]){12,13})/g)];
  const ranks = texted(story, {}, 'narrow').match(/^[ 1]\d {2}.*/gm);
  const columns = [4, 7, 10].map((at) =>
    ranks
      .map((rank) => rank[at] ?? '')
      .reverse()
      .join('')
      .trim(),
  );
  expect(columns).toEqual(rows.map(([, marks]) => marks.replaceAll(' ', '')));
  expect([ranks[0], ranks[12]].map((rank) => parseInt(rank))).toEqual([13, 1]);
});
