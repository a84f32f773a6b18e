// A judge's call begins with the exact reader and hands over where it sticks.
// Together they must do just what the full reader does alone.
import { assert, assertEquals } from "@std/assert";
import {
  formatCases,
  InputError,
  type Level,
  parseCases,
  type Puzzle,
} from "fewest";
import { generateMany } from "fewest/testing";
import { CaseReader } from "../solvers/core/format/case_reader.ts";
import { ExactReader } from "../solvers/core/format/fast/exact_reader.ts";
import { Random } from "../solvers/core/random.ts";
import { samples } from "./support/data.ts";
import { bytesOf } from "./support/process.ts";

/** All that is handed out, each thing with the chunk that brought it. */
function read(puzzle: Puzzle, chunks: Uint8Array[], exact?: ExactReader) {
  const events: unknown[] = [];
  let arrived = 0;
  const note = (event: unknown) => void events.push([arrived, event]);
  const options = { onWarning: note, onAnswers: note };
  let full = exact ? undefined : new CaseReader(puzzle, options);
  const drain = (reader: { next(): Level | undefined }) => {
    for (let level; (level = reader.next());) note(formatCases([level]));
  };
  try {
    for (const chunk of [...chunks, undefined]) {
      const sink = full ?? exact!.lines;
      arrived++;
      if (chunk) sink.push(chunk);
      else sink.end();
      if (!full) drain(exact!);
      if (exact?.stuck) full ??= new CaseReader(puzzle, options, exact);
      if (full) drain(full);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    note(error.message);
  }
  return events;
}

function split(text: string, size: () => number) {
  const [bytes, chunks] = [bytesOf(text), [] as Uint8Array[]];
  for (let from = 0; from < bytes.length;) {
    chunks.push(bytes.subarray(from, from += size()));
  }
  return chunks;
}

const INSERTS = [
  ..."\n\r 0#.x",
  "\r\n",
  "0 0\n",
  "1\n",
  "```\n",
  "Sample Input\n",
  "Sample Output\n1\n",
];

for (const { puzzle, input } of samples) {
  Deno.test(`${puzzle.name}: a judge's file never sticks`, () => {
    const random = new Random(3);
    const [rows, cols] = puzzle.name === "curling" ? [20, 20] : [90, 100];
    const options = { seed: 1, family: "random", rows, cols };
    const large = formatCases(generateMany(puzzle, options).take(3).toArray());
    for (const file of [input, large]) {
      const crlf = file.replaceAll("\n", "\r\n");
      for (const text of [file, crlf, file.trimEnd(), `${file}\n\n`]) {
        for (const most of [7, 6000, 1e6]) {
          const chunks = split(text, () => random.between(1, most));
          const exact = new ExactReader(puzzle);
          assertEquals(read(puzzle, chunks, exact), read(puzzle, chunks));
          assert(!exact.stuck && exact.cases > 0);
        }
      }
    }
  });

  Deno.test(`${puzzle.name}: a handover changes nothing`, () => {
    const random = new Random(5);
    const levels = parseCases(puzzle, input);
    const file = formatCases([...levels, ...levels]);
    const lines = file.split(/^/m);
    let midway = 0;
    for (let round = 0; round < 500; round++) {
      const edited = [...random.chance(0.5) ? lines : file];
      for (let edits = random.between(1, 2); edits > 0; edits--) {
        const added = random.chance(0.7) ? [random.pick(INSERTS)] : [];
        const at = random.between(0, edited.length);
        edited.splice(at, random.pick([0, 0, 1, 4]), ...added);
      }
      const text = edited.join("");
      const most = random.pick([1, 9, 1e4]);
      const chunks = split(text, () => random.between(1, most));
      const exact = new ExactReader(puzzle);
      assertEquals(read(puzzle, chunks, exact), read(puzzle, chunks), text);
      if (exact.stuck && exact.cases > 0) midway++;
    }
    assert(midway > 50);
  });
}
