/** A file or a folder. */
interface Node {
  mode: number;
}

/** A file that PostgreSQL has open. `nfd` is Node's descriptor for it. */
interface Stream {
  nfd: number;
  node: Node;
}

/** What we use of PostgreSQL as Emscripten compiled it. PGlite promises none of this. */
export interface Emscripten {
  FS: { isDir(mode: number): boolean };
  NODEFS: {
    node_ops: { mknod: (...args: unknown[]) => Node };
    realPath(node: Node): string;
    stream_ops: { fsync?: (stream: Stream) => number };
    /** Turns an error of Node's into an `errno` for PostgreSQL, with `convertNodeCode`. */
    tryFSOperation(operation: () => void): void;
    convertNodeCode: (error: Error) => number;
  };
  _emscripten_force_exit(status: number): void;
  stackRestore?: (pointer: number) => void;
  [compiled: `_${string}`]: ((argument: number) => void) | undefined;
}
