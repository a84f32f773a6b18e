import type { Level } from "../level.ts";
import type { Puzzle } from "../puzzle.ts";
import { CaseReader, type ReadOptions } from "./case_reader.ts";
import { detach } from "./draft.ts";

function* arrived(reader: CaseReader): Generator<Level> {
  for (let level = reader.next(); level; level = reader.next()) {
    yield detach(level);
  }
}

/**
 * Reads every case of a judge file. Throws an `InputError` for bad input.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { dating, parseCases, solve } from "fewest";
 *
 * const levels = parseCases(dating, "2\n1 4 3\n.Y#G\n1 3 2\nY#G\n");
 * assertEquals(levels.map((level) => solve(level).moves), [4, null]);
 * ```
 */
export function parseCases<Options>(
  puzzle: Puzzle<Options>,
  file: string | Uint8Array,
  options?: ReadOptions,
): Level<Options>[];
export function parseCases(
  puzzle: Puzzle,
  file: string | Uint8Array,
  options: ReadOptions = {},
): Level[] {
  const reader = new CaseReader(puzzle, options);
  reader.push(typeof file === "string" ? new TextEncoder().encode(file) : file);
  reader.end();
  return [...arrived(reader)];
}

/**
 * Reads a judge file from a stream, yielding each case once its last line has
 * arrived. Throws an `InputError` on reaching bad input.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readCases, swipeBo } from "fewest";
 *
 * const stream = new Blob(["1 4\nSK.E\n"]).stream();
 * const levels = await Array.fromAsync(readCases(swipeBo, stream));
 * assertEquals(levels[0].toRows(), ["SK.E"]);
 * ```
 */
export function readCases<Options>(
  puzzle: Puzzle<Options>,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options?: ReadOptions,
): AsyncGenerator<Level<Options>>;
export async function* readCases(
  puzzle: Puzzle,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: ReadOptions = {},
): AsyncGenerator<Level> {
  const reader = new CaseReader(puzzle, options);
  for await (const chunk of chunks) {
    reader.push(chunk);
    yield* arrived(reader);
  }
  reader.end();
  yield* arrived(reader);
}
