interface Job {
  start(): Promise<void>;
  turnAway(): void;
}

/**
 * Does one piece of work at a time. Callers take turns, and when the queue is full the longest line
 * gives up its last place, so one caller's burst neither shuts the others out nor holds them up.
 */
export class FairQueue {
  /** In the order of their next turns. */
  private readonly lines = new Map<string, Job[]>();
  /** The work that is being done included. */
  private size = 0;

  constructor(
    private readonly capacity: number,
    private readonly refusal: () => Error,
  ) {}

  run<T>(caller: string, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const line = this.lines.get(caller) ?? [];
      if (this.size >= this.capacity && !this.makeRoom(line.length + 1)) throw this.refusal();
      line.push({
        start: () => work().then(resolve, reject),
        turnAway: () => reject(this.refusal()),
      });
      this.lines.set(caller, line);
      if (++this.size === 1) void this.drain();
    });
  }

  private makeRoom(ownLength: number): boolean {
    const [longest = []] = [...this.lines.values()].sort((one, other) => other.length - one.length);
    if (longest.length <= ownLength) return false;
    longest.pop()?.turnAway();
    this.size--;
    return true;
  }

  private async drain(): Promise<void> {
    // A line that is set again goes to the end of the map, where this loop still reaches it.
    for (const [caller, line] of this.lines) {
      await line.shift()?.start();
      // Only afterwards, so that whoever came during this turn is ahead of the caller's next.
      this.lines.delete(caller);
      if (line.length > 0) this.lines.set(caller, line);
      this.size--;
    }
  }
}
