import { hull, LAST_SHOT } from '../../../src/rulesets/battleship/drawing/shapes';
import { placed } from '../../../src/rulesets/kit/drawing/svg';
import { centreOf } from '../../../src/rulesets/ladya/drawing/boat';
import {
  ARRIVAL,
  CAPTURE,
  DEPARTURE,
  dice,
  sailor,
} from '../../../src/rulesets/ladya/drawing/shapes';
import { FLEET } from '../../support/table';
import { Story } from '../engine/story';
import { drawn, fire, playedOut, shooting } from './reader';

const count = (picture: string, { xml }) => picture.split(xml).length - 1;
const texts = (picture: string) =>
  [...picture.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);

describe('a Battleship picture', () => {
  it('does not depend on a hidden fleet, until the game is finished', () => {
    const stories = [shooting(), shooting(FLEET.toReversed())].map((story) => fire(story, 'J1'));
    const same = (by?: string) => drawn(stories[0], { by }) === drawn(stories[1], { by });
    expect([same(), same('anna'), same('boris')]).toEqual([true, true, false]);
    for (const story of stories) story.ask('anna', 'resign');
    expect(same()).toBe(false);
  });

  it('joins the sunk decks of a hidden fleet into hulls, but not round the edge', () => {
    const fleet = [
      '.........S',
      'S.S.......',
      '..S.SSSS..',
      '..S.......',
      '....SSS.SS',
      '..........',
      'SS.SS.S.S.',
      ...FLEET.slice(7),
    ];
    const picture = drawn(fire(shooting(fleet), 'J1 A2 C2 C3 C4'));
    expect(picture).toContain(placed([332.5, 17.5], hull(1, 'sunk')).xml);
    expect(picture).toContain(placed([17.5, 52.5], hull(1, 'sunk')).xml);
    expect(picture).toContain(
      `translate(87.5 52.5)"><g transform="rotate(90)">${hull(3, 'sunk').xml}`,
    );
    expect(texts(picture)).toContain('7 ships afloat');
  });

  it('marks the last shot as of an event, on the board that took it', () => {
    const story = fire(shooting(), 'B9 J10');
    const marked = (at: number, x: number, y: number) => {
      const [left, right] = drawn(story, { at }).split('>boris</text>');
      return [left, right].map((board) => count(board, placed([x, y], LAST_SHOT)));
    };
    expect(marked(6, 52.5, 297.5)).toEqual([0, 1]);
    expect(marked(7, 52.5, 297.5)).toEqual([0, 0]);
    expect(marked(7, 332.5, 332.5)).toEqual([1, 0]);
  });

  it('has Russian columns and plurals', () => {
    const story = playedOut('battleship', 3);
    const sinkings = story.log.filter(({ event }) => 'ship' in event);
    const words = sinkings.flatMap(({ seq }) => texts(drawn(story, { lang: 'ru', at: seq })));
    expect(
      words
        .filter((text) => /^\D$/.test(text))
        .slice(0, 10)
        .join(''),
    ).toBe('АБВГДЕЖЗИК');
    for (const ships of ['1 корабль', '2 корабля', '5 кораблей'])
      expect(words).toContain(`${ships} на плаву`);
  });
});

describe('a Ladya picture', () => {
  const story = playedOut('ladya', 3, 2);
  const aboard = (hole: string, shape) => placed(centreOf(hole), shape).xml;

  it('shows who is awake, and the last sail as of an event', () => {
    const [first, second] = [drawn(story, { at: 6 }), drawn(story)];
    for (const shape of [sailor(0, true), ARRIVAL]) expect(first).toContain(aboard('m3', shape));
    expect(first).toContain(aboard('b1', sailor(1, false)));
    for (const shape of [sailor(1, true), CAPTURE]) expect(second).toContain(aboard('m3', shape));
    expect(second).toContain(aboard('b1', DEPARTURE));
    expect(second).not.toContain(aboard('a1', DEPARTURE));
  });

  it('fades the dice that are spent', () => {
    expect(drawn(story)).toContain(dice(['IV', 'IV'], true).xml);
    expect(drawn(story)).toContain(dice(['II', 'A'], false).xml);
  });

  it('describes the position to a screen reader', () => {
    const picture = drawn(story, { lang: 'ru' });
    expect(picture).toContain('<title>Ладья: anna – boris</title>');
    expect(picture).toMatch(/<desc>anna: a2 \(спит\), .* boris: m3, b2 \(спит\), .* Кости: II A\./);
    expect(texts(picture)).toContain('11 матросов, 11 спят');
  });
});

describe.each(['battleship', 'ladya'])('any picture of %s', (ruleset) => {
  const story = playedOut(ruleset, 3, 12);

  it('can be drawn at every event, and refers to nothing outside itself', () => {
    for (const { seq } of story.log) {
      expect(drawn(story, { at: seq })).not.toMatch(/NaN|Infinity|undefined|null|href|url\(|style/);
    }
  });

  it('keeps a name as text', () => {
    const picture = drawn(story, { names: ['<b a="&">', 'boris'] });
    expect(texts(picture)).toContain('&#60;b a=&#34;&#38;&#34;&#62;');
    expect(picture).not.toContain('<b ');
  });

  it('shrinks a wide name, and no other', () => {
    const picture = drawn(story, { names: ['海'.repeat(30), 'boris'] });
    const sizeOf = (name: string) =>
      Number(picture.match(`font-size="([\\d.]+)"[^>]*>${name}<`)?.[1]);
    expect(sizeOf('boris')).toBe(20);
    expect(sizeOf('海'.repeat(30)) * 30).toBeLessThan(ruleset === 'ladya' ? 550 : 350);
  });

  it('says so when nobody has joined', () => {
    expect(texts(drawn(new Story({ ruleset })))).toContain('Waiting for an opponent.');
  });
});
