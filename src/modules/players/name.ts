/** Scripts that are written together count as one. */
const WRITING_SYSTEMS = [
  ...`Latin Cyrillic Greek Armenian Georgian Hebrew Arabic Syriac Thaana Nko Tifinagh Ethiopic
  Adlam Vai Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala
  Ol_Chiki Meetei_Mayek Thai Lao Khmer Myanmar Tibetan Mongolian Javanese Balinese Cherokee
  Canadian_Aboriginal Yi`
    .split(/\s+/)
    .map((script) => [script]),
  ['Han', 'Hiragana', 'Katakana'],
  ['Han', 'Hangul'],
  ['Han', 'Bopomofo'],
].map(
  (scripts) => new RegExp(`^[0-9_\\-${scripts.map((one) => `\\p{scx=${one}}`).join('')}]+$`, 'u'),
);

const LETTERS_AND_DIGITS = /^(?:\p{L}\p{M}{0,3}|[0-9_-])+$/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

export const tidyName = (typed: string): string => typed.normalize('NFKC').trim();

/** What two spellings of one name have in common. The round trip folds ß, ẞ and final ς too. */
export const nameKey = (typed: string): string =>
  tidyName(typed).toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');

/** Why nobody may sign up with this tidied name, or `null`. */
export function faultInName(name: string): string | null {
  const { length } = [...name];
  if (length < 2 || length > 30) return 'must have 2 to 30 characters';
  if (!LETTERS_AND_DIGITS.test(name) || INVISIBLE.test(name)) {
    return 'may hold only letters, digits, _ and -';
  }
  if (!WRITING_SYSTEMS.some((system) => system.test(name))) {
    return 'must keep to the letters of one script, such as all Latin or all Cyrillic';
  }
  if (nameKey(name).startsWith('bot-')) return 'must not start with "bot-", which is reserved';
  return null;
}
