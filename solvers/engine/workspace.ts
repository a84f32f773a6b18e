/** A solver's arrays. No result depends on what they held before. */
type Kind<Workspace> = new () => Workspace;

const idle = new Map<Kind<unknown>, unknown>();

/**
 * Lends a workspace, and keeps it for the next call: allocating one costs more
 * than solving a small map. While it is lent nobody else gets it, so `use` may
 * itself solve.
 */
export function withWorkspace<Workspace, Result>(
  kind: Kind<Workspace>,
  use: (workspace: Workspace) => Result,
): Result {
  const workspace = idle.get(kind) as Workspace | undefined ?? new kind();
  idle.set(kind, undefined);
  try {
    return use(workspace);
  } finally {
    idle.set(kind, workspace);
  }
}

/** A class's `solve` as a function, each call of which borrows an instance. */
export function solverOf<Args extends unknown[], Result>(
  kind: Kind<{ solve(...args: Args): Result }>,
): (...args: Args) => Result {
  return (...args) => withWorkspace(kind, (solver) => solver.solve(...args));
}

/**
 * Lets go of the working memory that the solvers keep between calls, which is
 * as large as the largest map needed. The next solve allocates afresh.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { releaseMemory, solveSwipeBo } from "fewest";
 *
 * const before = solveSwipeBo("SK.E");
 * releaseMemory();
 * assertEquals(solveSwipeBo("SK.E"), before);
 * ```
 */
export function releaseMemory(): void {
  idle.clear();
}

/** The function, run only once for each object. */
export function cached<Key extends object, Value>(
  make: (key: Key) => Value,
): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

/** What a workspace's arrays are until they are first needed. */
export const EMPTY: Int32Array = new Int32Array(0);

/** The array, or a new one if it is shorter than this. It may hold anything. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (array.length >= length) return array;
  return new Int32Array(Math.max(length, 2 * array.length));
}

/** The same, with `value` as the first `length` items. */
export function filled(
  old: Int32Array,
  length: number,
  value: number,
): Int32Array {
  const array = withRoom(old, length);
  // The built-in is a call out of compiled code: slower on short runs.
  if (length > 128) return array.fill(value, 0, length);
  for (let i = 0; i < length; i++) array[i] = value;
  return array;
}

type Numbers = ArrayBufferView & ArrayLike<number> & Pick<Int32Array, "set">;

/** A copy of the typed array with twice the room. */
export function doubled<T extends Numbers>(array: T): T {
  const larger: T = Reflect.construct(array.constructor, [2 * array.length]);
  larger.set(array);
  return larger;
}
