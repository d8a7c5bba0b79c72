import { type FieldOptions, InvalidField, Parsed } from '../schema/fields';

const MAX_URL_LENGTH = 2000;

function readUrl(text: string): string | InvalidField {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : null;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    return new InvalidField('must be a whole URL that starts with https:// or http://');
  }
  if (url.username || url.password) {
    return new InvalidField('must not hold a user name or password');
  }
  return url.href.length <= MAX_URL_LENGTH
    ? url.href
    : new InvalidField(`must have at most ${MAX_URL_LENGTH} characters`);
}

/** A URL that the server is to post to. */
export const DestinationUrl = (options: FieldOptions): PropertyDecorator =>
  Parsed(options, { format: 'uri', maxLength: MAX_URL_LENGTH }, readUrl);
