export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

/** The Russian keeps to nouns and the present tense, and never declines a name: neither shows a gender. */
export type Phrase<T = string> = Readonly<Record<Language, T>>;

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
