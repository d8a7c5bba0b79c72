import {
  type ExportedGame,
  isObject,
  type Published,
  quote,
} from '../../rulesets/kit/rules/published';
import { decode, Unreadable } from './decode';
import { ObjectSplitter, type ObjectText } from './object-splitter';

export interface GameInFile extends ExportedGame {
  readonly line: number;
}

/** The games of an export, holding one at a time. Throws `Unreadable` where it can go no further. */
export async function* readExport(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<GameInFile> {
  const splitter = new ObjectSplitter();
  for await (const chunk of decode(bytes)) {
    for (const found of splitter.push(chunk)) {
      const value = parse(found);
      const { game, events } = value;
      if (!isObject(game) || !Array.isArray(events)) {
        throw new Unreadable(found.line, explainOther(value));
      }
      yield { game, events, line: found.line };
    }
  }
  splitter.end();
}

function parse({ json, line }: ObjectText): Published {
  try {
    return JSON.parse(json) as Published;
  } catch (error) {
    const [cause, position = 0] = (error as Error).message.split(/(?: in JSON)? at position (\d+)/);
    const linesBefore = json.slice(0, Number(position)).split('\n').length - 1;
    throw new Unreadable(line + linesBefore, `This is not valid JSON: ${cause}.`);
  }
}

function explainOther(value: Published): string {
  if (typeof value.status === 'number' && 'title' in value) {
    const said = quote(value.detail ?? value.title);
    return `This is the server's error reply (${value.status}), not an export: ${said}`;
  }
  const found =
    'items' in value ? 'This is a page of a list' : 'This object lacks a "game" or its "events"';
  return `${found}. Save the reply of GET /v1/games/export.`;
}
