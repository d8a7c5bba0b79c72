import { BROKEN_OFF } from '../../platform/http/download';
import { quote } from '../../rulesets/kit/rules/published';
import { Unreadable } from './decode';

export interface ObjectText {
  readonly json: string;
  /** Where it begins, from 1. */
  readonly line: number;
}

/** Far more than any game takes. It keeps a lost brace from pulling the whole file into memory. */
const MAX_OBJECT_LENGTH = 64 * 2 ** 20;

const CUT_SHORT = 'The game that begins here is cut short. Export it again.';

/**
 * Cuts a stream of text into its outermost JSON objects, whether they come one to a line, spread
 * over many, or in an array. It only matches braces; `JSON.parse` judges what lies between them.
 */
export class ObjectSplitter {
  private line = 1;
  private startLine = 1;
  private held = '';
  private depth = 0;
  private inArray = false;
  private inString = false;
  private escaped = false;

  *push(chunk: string): Generator<ObjectText> {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const character = chunk[index];
      if (character === '\n') {
        if (this.inString) throw new Unreadable(this.line, 'The line ends inside a JSON string.');
        this.line++;
      } else if (this.inString) {
        this.inString = this.escaped || character !== '"';
        this.escaped = !this.escaped && character === '\\';
      } else if (character === '{') {
        if (this.depth++ > 0) continue;
        start = index;
        this.startLine = this.line;
      } else if (this.depth === 0) {
        this.skipBetweenObjects(chunk, index);
      } else if (character === '"') {
        this.inString = true;
      } else if (character === '}' && --this.depth === 0) {
        yield { json: this.held + chunk.slice(start, index + 1), line: this.startLine };
        this.held = '';
      }
    }
    if (this.depth > 0) this.held += chunk.slice(start);
    if (this.held.length > MAX_OBJECT_LENGTH) throw new Unreadable(this.startLine, CUT_SHORT);
  }

  /** Whether the text so far ends inside an object or a list. */
  get isOpen(): boolean {
    return this.depth > 0 || this.inArray;
  }

  end(): void {
    if (this.depth > 0) throw new Unreadable(this.startLine, CUT_SHORT);
    if (this.inArray) throw new Unreadable(this.line, 'The list of games is cut short: no "]".');
  }

  private skipBetweenObjects(chunk: string, index: number): void {
    const character = chunk[index];
    // White space takes in the byte-order marks of files that were joined; Ctrl-Z ends a DOS file.
    if (/[\s,]/.test(character) || character === '\x1a') return;
    if (character !== (this.inArray ? ']' : '[')) {
      throw new Unreadable(this.line, explainStray(chunk.slice(index).split(/[\r\n]/, 1)[0]));
    }
    this.inArray = !this.inArray;
  }
}

function explainStray(text: string): string {
  if (text.startsWith(BROKEN_OFF)) return 'The server broke the export off here. Export it again.';
  if (/^(sep=.$|"?\w+"?([,;\t]"?\w+"?){2})/.test(text)) {
    return 'This is CSV, which holds no events. Export again with format=ndjson.';
  }
  if (text.startsWith('HTTP/')) return 'These are HTTP headers. Save the body of the reply alone.';
  return `Expected a game, {"game": …, "events": […]}, but found ${quote(text)}.`;
}
