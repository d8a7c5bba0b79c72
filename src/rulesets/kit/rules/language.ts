export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

/** The Russian keeps to nouns and the present tense, and never declines a name: neither shows a gender. */
export type Phrase<T = string> = Readonly<Record<Language, T>>;
