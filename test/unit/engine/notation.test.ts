import { decide } from '../../../src/engine/decide';
import { Refusal } from '../../../src/rulesets/kit/rules/refusal';
import { FLEET } from '../../support/table';
import { playedOut, shooting, texted, told } from '../drawing/reader';
import { Story } from './story';

const ask = (story: Story, move, by = story.mover) =>
  decide(story.game, { type: 'move', by, move }, () => 0.5);

/** The events that a text causes, or the rule that refuses it. */
function typed(story: Story, text: string, by?: string) {
  const decision = ask(story, { type: 'notation', text }, by);
  return decision instanceof Refusal ? (decision.breach?.rule ?? decision.code) : decision;
}

describe.each(['battleship', 'ladya'])('a transcript of %s', (ruleset) => {
  it.each(['en', 'ru'] as const)('in %s plays the same game again, line by line', (lang) => {
    const original = playedOut(ruleset, 3);
    const lines = told(original, { lang }).match(/^\d\d:\d\d {2}(\d+\. .*|.*…+.*)$/gm);
    const story = Story.started({ ruleset }, 3);
    for (const text of lines) story.ask(story.mover, 'move', { move: { type: 'notation', text } });
    // A fleet's salt is private chance.
    const stored = ({ log }) => log.map(({ event }) => ({ ...event, salt: null }));
    expect(story.game.status).toBe('finished');
    expect(stored(story)).toEqual(stored(original));
  });
});

describe('a typed shot', () => {
  const story = shooting();

  it.each([
    'б4',
    ' Б — 4! ',
    'b4',
    '4б',
    '4. Б',
    'Ｂ４',
    'B4 — miss',
    '7. anna: Б-4 — потоплен (катер)',
  ])('%j is B4', (text) =>
    expect(typed(story, text)).toEqual(ask(story, { type: 'shot', cell: 'B4' })),
  );

  it.each([
    ['', 'cell-empty'],
    ['a1 b2', 'several-cells'],
    ['с4', 'cyrillic-lookalike'],
    ['привет', 'cell-unreadable'],
    ['not b4', 'cell-unreadable'],
    ['random', 'fleets-already-placed'],
    [FLEET.join('\n'), 'fleets-already-placed'],
  ])('%j is refused as %s', (text, rule) => expect(typed(story, text)).toBe(rule));
});

describe('a typed fleet', () => {
  const story = Story.started();
  const LIST = 'A1-D1, F1-H1, A3-C3, E3-F3, H3-I3, A5-B5, D5, F5, H5, J5';

  it.each([
    LIST,
    LIST.replaceAll(',', ''),
    LIST.replaceAll(', ', '\n'),
    LIST.replaceAll('-', ' '),
    LIST.replaceAll('-', ' → ').replace(',', ';'),
    'а1б1в1г1 е1ж1з1 а3б3в3 д3е3 з3и3 а5б5\nг5 е5 з5 к5',
    'А-1…Г-1, Е-1…З-1, А-3…В-3, Д-3…Е-3, З-3…И-3, А-5…Б-5, Г-5, Е-5, З-5, К-5.',
    FLEET.join('\n'),
    FLEET.join('\n').replaceAll('S', '🚢').replaceAll('.', '🌊'),
    texted(shooting(), { by: 'anna' }, 'wide'),
    texted(shooting(), { by: 'boris', lang: 'ru' }, 'narrow'),
  ])('is read from %j', (text) => {
    expect(typed(story, text)).toEqual(ask(story, { type: 'place-fleet', grid: FLEET }));
  });

  it.each(['random', 'Случайно!'])('is drawn by the server for %j', (text) => {
    const events = [Story.started(), Story.started()].map((each, index) => {
      const move = index ? { type: 'notation', text } : { type: 'place-fleet', random: true };
      expect(each.ask('anna', 'move', { move })).toEqual(['fleet-placed']);
      return each.log;
    });
    expect(events[1]).toEqual(events[0]);
  });

  it.each([
    ['б4', 'fleets-not-placed'],
    ['hello', 'fleet-unreadable'],
    [LIST.replaceAll(', ', '\n').replace('D5', 'DD5'), 'fleet-unreadable'],
    [LIST.replace(', J5', ''), 'wrong-ship-count'],
    [LIST.replace('J5', 'J4'), 'ships-touch'],
    [FLEET.slice(1).join('\n'), 'grid-row-count'],
  ])('%j is refused as %s', (text, rule) => expect(typed(story, text)).toBe(rule));
});

describe('a typed sail', () => {
  const story = Story.started({ ruleset: 'ladya' });
  const board = ['.X..........', '..X..........', 'oooooooooooo'].join('');
  const position = { ...story.game.position, board, thrower: 0, dice: ['A', 'III'] };
  story.game = { ...story.game, position } as Story['game'];
  const sail = (...steps: string[][]) =>
    ask(story, { type: 'sail', steps: steps.map(([from, to]) => ({ from, to })) });

  it.each([
    ...['-', '–', '—', '−', '→', '->', '=>', '➡️', ' ', '', ':', ' to ', 'x'].map(
      (it) => `m3${it}m7`,
    ),
    'М 3 — М 7',
    'м-3 м-7',
    'с м3 на м7',
    'из м3 в м7',
    '3m 7m',
    'm7 ← m3',
    'A+III — m3→m7',
  ])('%j is one leap', (text) => {
    expect(typed(story, text)).toEqual(sail(['m3', 'm7']));
    expect(typed(story, text)[0]).toMatchObject({ type: 'sailed' });
  });

  it.each(['a2→a1, m3→m6', 'а2-а1 м3-м6', 'A2 A1\nM3 M6', 'а2а1 и м3м6', 'a2-a1 and m3-m6.'])(
    '%j is a split',
    (text) => expect(typed(story, text)).toEqual(sail(['a2', 'a1'], ['m3', 'm6'])),
  );

  it.each([
    ['', 'sail-unreadable'],
    ['привет', 'sail-unreadable'],
    ['not m3-m7', 'sail-unreadable'],
    ['m3-7', 'sail-unreadable'],
    ['m7', 'sail-ambiguous'],
    ['m3-m4-m7', 'sail-ambiguous'],
    ['a2, m3 → a1, m6', 'sail-ambiguous'],
    ['a2-a1 m3-m6 m6-m7', 'step-count'],
    ['m3-m14', 'hole-off-board'],
    ['m3-m6', 'both-dice'],
  ])('%j is refused as %s', (text, rule) => expect(typed(story, text)).toBe(rule));

  it('is not read out of turn', () => expect(typed(story, '?', 'boris')).toBe('not-your-turn'));
});

it.each([
  [true, 'Путь свободен, поэтому разбуженный матрос идёт на сумму костей. Лунки: a1, m4.'],
  [
    false,
    'Путь свободен, поэтому ходит только разбуженный матрос — на вторую кость. Лунки: a1, m3.',
  ],
])('words a refusal in Russian by the house rules: wakeStep %s', (wakeStep, russian) => {
  const story = Story.started({ ruleset: 'ladya', houseRules: { wakeStep } });
  const board = ['x...........', '......X......', 'oooooooooooo'].join('');
  const position = { ...story.game.position, board, thrower: 0, dice: ['A', 'III'] };
  story.game = { ...story.game, position } as Story['game'];
  expect(ask(story, { type: 'notation', text: 'а1-м1, м7-м10' })).toMatchObject({ russian });
});
