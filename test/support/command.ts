import { dispatch } from '../../src/cli/dispatch';

/** Runs the `flotilla` command in this process with no settings but those given, and keeps its lines. */
export async function runCommand(args: string[], env: Record<string, string> = {}) {
  const [out, err] = [[], []];
  jest.replaceProperty(process, 'env', env);
  jest.spyOn(console, 'log').mockImplementation((line) => out.push(line));
  jest.spyOn(console, 'error').mockImplementation((line) => err.push(line));
  return { code: await dispatch(args).finally(() => jest.restoreAllMocks()), out, err };
}
