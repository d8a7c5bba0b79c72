import type { Language, Phrase } from '../rules/language';

export { type Language, LANGUAGES, type Phrase } from '../rules/language';

export const LAST_MOVE: Phrase = { en: 'last move', ru: 'последний ход' };

/** A word's forms by the language's plural categories. `other` stands in for any that it lacks. */
export type Plural = Phrase<
  { readonly other: string } & Partial<Record<Intl.LDMLPluralRule, string>>
>;

const PLURAL_RULES: Phrase<Intl.PluralRules> = {
  en: new Intl.PluralRules('en'),
  ru: new Intl.PluralRules('ru'),
};

export function counted(count: number, word: Plural, language: Language): string {
  const forms = word[language];
  return `${count} ${forms[PLURAL_RULES[language].select(count)] ?? forms.other}`;
}
