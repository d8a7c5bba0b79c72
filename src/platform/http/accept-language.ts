const RANGE =
  /^\s*([a-z]+|\*)(?:[-_][\w-]*)?\s*(?:;\s*q\s*=\s*(0(?:\.\d*)?|1(?:\.0*)?|\.\d+)\s*)?$/i;

/**
 * The offered language that an `Accept-Language` header likes best (RFC 9110, 12.5.4). A region is
 * passed over, and so is an entry that cannot be read. Failing all, it is the first one offered.
 */
export function preferredLanguage<Language extends string>(
  header: string | undefined,
  offered: readonly Language[],
): Language {
  const wishes = (header ?? '').split(',').flatMap((entry) => {
    const match = RANGE.exec(entry);
    return match ? [{ tag: match[1].toLowerCase(), weight: Number(match[2] ?? 1) }] : [];
  });
  const unnamed = offered.find((language) => wishes.every(({ tag }) => tag !== language));
  const best = wishes
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight)
    .map(({ tag }) => (tag === '*' ? unnamed : offered.find((language) => language === tag)))
    .find(Boolean);
  return best ?? offered[0];
}
