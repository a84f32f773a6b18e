import { toTransformStream } from "@std/streams/to-transform-stream";
import { CaseReader } from "../solvers/core/input/case_reader.ts";
import { describeProblem } from "../solvers/core/input/input_error.ts";
import type { Level } from "../solvers/core/level.ts";
import type { Puzzle } from "../solvers/core/puzzle.ts";
import { count } from "../solvers/core/words.ts";
import { UsageError } from "./command.ts";
import { tell } from "./output.ts";

const CHUNK_BYTES = 1 << 18;

/**
 * Stdin in chunks. A consumer that is done with a chunk may put its buffer in
 * `spare`: `Deno.stdin.readable` allocates every chunk, which on a large file
 * takes longer than reading it and half of a judge's memory.
 */
function stdinChunks(
  puzzle: Puzzle,
  spare: ArrayBufferLike[] = [],
): ReadableStream<Uint8Array> {
  if (Deno.stdin.isTerminal()) {
    const keys = Deno.build.os === "windows" ? "Ctrl-Z, Enter" : "Ctrl-D";
    tell(
      "note",
      `waiting for ${puzzle.name} cases on stdin. Paste them and press ` +
        `${keys}, or add "< input.txt". --help shows the format.`,
    );
  }
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const bytes = new Uint8Array(spare.pop() ?? new ArrayBuffer(CHUNK_BYTES));
      const length = await Deno.stdin.read(bytes);
      if (length === null) controller.close();
      else controller.enqueue(bytes.subarray(0, length));
    },
  }, { highWaterMark: 0 });
}

/** A stream that gives a reader each time that more of stdin is in it. */
export function fedReader(puzzle: Puzzle): AsyncIterable<CaseReader> {
  const spare: ArrayBufferLike[] = [];
  const reader = new CaseReader(puzzle, {
    onWarning: (warning) => tell("warning", describeProblem(warning)),
  });
  const feed: TransformStream<Uint8Array, CaseReader> = toTransformStream(
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        reader.push(chunk);
        spare.push(chunk.buffer);
        yield reader;
      }
      reader.end();
      yield reader;
    },
    undefined,
    { highWaterMark: 0 },
  );
  return stdinChunks(puzzle, spare).pipeThrough(feed)
    .values({ preventCancel: true });
}

/**
 * The cases on stdin with their numbers, or only the one that is `wanted`. Each
 * level is valid until the next is asked for.
 */
export async function* stdinCases(
  puzzle: Puzzle,
  wanted?: number,
): AsyncGenerator<[Level, number]> {
  let number = 0;
  for await (const reader of fedReader(puzzle)) {
    for (let level; (level = reader.next());) {
      if (++number === (wanted ?? number)) yield [level, number];
      if (number === wanted) return;
    }
  }
  if (wanted === undefined) return;
  const reason = `there is no case ${wanted}: the input has ` +
    count(number, "case");
  throw new UsageError(reason);
}

export async function stdinCase(
  puzzle: Puzzle,
  wanted: number,
): Promise<Level> {
  return (await stdinCases(puzzle, wanted).next()).value[0];
}

const MAX_WHOLE_FILE_BYTES = 256 * 1024 * 1024;

/** All of stdin, for the commands that need it at once. */
export async function stdinBytes(puzzle: Puzzle): Promise<Uint8Array> {
  const { toBytes } = await import("@std/streams/to-bytes");
  const spare: ArrayBufferLike[] = [];
  let total = 0;
  const bounded: TransformStream<Uint8Array, Uint8Array> = toTransformStream(
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        if ((total += chunk.length) > MAX_WHOLE_FILE_BYTES) {
          const limit = `${MAX_WHOLE_FILE_BYTES >> 20} MiB`;
          throw new UsageError(`the input is too large: the limit is ${limit}`);
        }
        const copy = chunk.slice();
        spare.push(chunk.buffer);
        yield copy;
      }
    },
  );
  return await toBytes(stdinChunks(puzzle, spare).pipeThrough(bounded));
}
