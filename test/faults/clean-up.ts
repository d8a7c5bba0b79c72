/** Gives a function that takes steps to run after the file's tests, the last one first. */
export function useCleanUp() {
  const steps: (() => unknown)[] = [];
  afterAll(async () => {
    for (const step of steps.reverse()) await step();
  });
  return (...more: (() => unknown)[]) => void steps.push(...more);
}
