// Usage: node lint-imports.mjs '[["src/a.ts", "./b"], …]'
// Prints, for each pair, what the project's ESLint rules say of that file importing that path.
import { ESLint } from 'eslint';
import ts from 'typescript-eslint';

const eslint = new ESLint({
  overrideConfig: ts.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => ruleId.includes('no-restricted-'),
});
const verdicts = [];
for (const [filePath, path] of JSON.parse(process.argv[2])) {
  const [{ messages }] = await eslint.lintText(`import '${path}';`, { filePath });
  verdicts.push(messages.map(({ message }) => message).join(' '));
}
console.log(JSON.stringify(verdicts));
