import { parseArgs } from 'node:util';
import { VERSION } from '../platform/config/package';
import { type Command, COMMANDS, DEFAULT_COMMAND } from './commands';
import { refuse } from './wording';

const MISUSED = 2;

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

/** Does what the command line asks, and gives the exit code. */
export async function dispatch(argv: string[]): Promise<number> {
  const parsed = parseArgs({ args: argv, options: OPTIONS, strict: false, tokens: true });
  const { values, positionals, tokens } = parsed;
  for (const token of tokens) {
    if (token.kind === 'option' && !Object.hasOwn(OPTIONS, token.name)) {
      return misused(`Unknown option "${argv[token.index]}". See "flotilla --help".`);
    }
  }
  if (values.version) return print(VERSION);

  const helpByName = positionals[0] === 'help';
  const wantsHelp = helpByName || values.help;
  const words = positionals.slice(helpByName ? 1 : 0);
  if (wantsHelp && words.length === 0) return print(overview());

  const [name = DEFAULT_COMMAND, ...args] = words;
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) {
    const names = COMMANDS.map((each) => each.name).join(', ');
    return misused(`Unknown command "${name}". The commands are ${names}.`);
  }
  const usage = `Usage: flotilla ${synopsis(command)}`;
  if (wantsHelp) return print(`${usage}\n\n${command.summary}`);

  const wanted = command.usage.match(/<.+?>/g) ?? [];
  if (args.length < wanted.length) return misused(`Missing ${wanted[args.length]}. ${usage}`);
  if (args.length > wanted.length) {
    return misused(`Unexpected argument "${args[wanted.length]}". ${usage}`);
  }
  return (await (await command.load()).run(args)) ?? 0;
}

const synopsis = ({ name, usage }: Command): string => `${name} ${usage}`.trim();

function overview(): string {
  const width = Math.max(...COMMANDS.map((command) => synopsis(command).length));
  const row = (term: string, meaning: string): string => `  ${term.padEnd(width)}  ${meaning}`;
  return [
    'Usage: flotilla [command]',
    '',
    'Commands:',
    ...COMMANDS.map((command) => row(synopsis(command), command.summary)),
    '',
    'Options:',
    row('-h, --help', "Show this help, or a command's."),
    row('-v, --version', 'Show the version.'),
  ].join('\n');
}

function print(text: string): number {
  console.log(text);
  return 0;
}

const misused = (complaint: string): number => refuse(complaint, MISUSED);
