import {
  Discrepancy,
  isObject,
  type Published,
  quote,
  timeOf,
} from '../../rulesets/kit/rules/published';

/** Throws at the first field of `replayed` that was published otherwise. Extra fields are ignored. */
export function compare(published: Published, replayed: object, prefix = ''): void {
  for (const [name, value] of Object.entries(replayed)) {
    const path = prefix + name;
    const found = published[name];
    if (isObject(value) && isObject(found)) {
      compare(found, value, `${path}.`);
    } else if (holdsObjects(value) && holdsObjects(found) && value.length === found.length) {
      value.forEach((item, index) => compare(found[index], item, `${path}[${index}].`));
    } else if (!same(found, value)) {
      throw new Discrepancy(`"${path}" is ${quote(found)}, but the replay gives ${quote(value)}.`);
    }
  }
}

const holdsObjects = (value: unknown): value is Published[] =>
  Array.isArray(value) && value.every(isObject);

function same(found: unknown, value: unknown): boolean {
  if (found === value) return true;
  if (typeof found === 'string' && typeof value === 'string') {
    return timeOf(found) === timeOf(value) || isGarbled(found, value);
  }
  if (!Array.isArray(found) || !Array.isArray(value)) return false;
  return found.length === value.length && value.every((item, index) => same(found[index], item));
}

/**
 * Windows PowerShell passes a download through the console's code page, which turns the Б of a
 * label into "╨С" or "?". That is no fault of the server's, and the cell beside it is still compared.
 */
const isGarbled = (found: string, value: string): boolean =>
  found.replace(/\P{ASCII}{2}|[?\ufffd]{1,2}/gu, '?') === value.replace(/\P{ASCII}/gu, '?');
