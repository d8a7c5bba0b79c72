export const LAYOUTS = ['wide', 'narrow'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** What a chat on a phone shows without wrapping. */
export const NARROW_WIDTH = 30;

/** Accents and marks of direction take no column of their own, and East Asian letters take two. */
export const widthOf = (line: string): number =>
  [
    ...line
      .replace(/[\p{Mn}\p{Cf}]/gu, '')
      .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/gu, '..'),
  ].length;

/** Breaks a line at its spaces, and inside a word only if that is too long by itself. */
export function wrapped(line: string, width: number): string[] {
  if (widthOf(line) <= width) return [line];
  const lines: string[] = [];
  for (const word of line.trim().split(/ +/)) {
    const last = lines.length - 1;
    if (last >= 0 && widthOf(`${lines[last]} ${word}`) <= width) lines[last] += ` ${word}`;
    else lines.push(...pieces(word, width));
  }
  return lines;
}

function pieces(word: string, width: number): string[] {
  const cut = [''];
  for (const letter of word) {
    if (widthOf(cut[cut.length - 1] + letter) > width) cut.push('');
    cut[cut.length - 1] += letter;
  }
  return cut;
}
