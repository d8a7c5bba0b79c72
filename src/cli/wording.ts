/** Spells out whatever would move a terminal's cursor, start a new line or reorder the text. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

export const games = (count: number): string => `${count} ${count === 1 ? 'game' : 'games'}`;

/** Says why a command cannot be done, and gives its exit code. */
export function refuse(complaint: string): number {
  console.error(printable(complaint));
  return 1;
}
