// Held at 1.5, which has no types: loading 1.6 crashes Node 20.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file, or returns false if someone else holds one. */
  export function tryLock(descriptor: number): boolean;
}
