// What only a paste needs, and so is not on a judge's path.
import type { Outcome } from "../solvers/engine/solve.ts";
import { count, quote } from "../solvers/engine/text.ts";
import type { Level, Puzzle } from "../solvers/engine/types.ts";
import { expectedText, squeezed } from "../solvers/format/output.ts";
import type { PastedAnswers } from "../solvers/format/paste.ts";
import type { CaseReader } from "../solvers/format/reader.ts";
import { tell } from "./output.ts";
import { system } from "./runtime/system.ts";

/** The rest of a paste comes at once; a person's next line does not. */
const PASTE_MILLISECONDS = 100;

/** A terminal's lines, up to the last case if nothing was pasted after it. */
export async function* typedChunks(
  reader: CaseReader<unknown>,
): AsyncGenerator<Uint8Array> {
  const lines = system.stdin()[Symbol.asyncIterator]();
  for (let goesOn = false;;) {
    const next = lines.next();
    if (reader.finished && !goesOn) {
      const silence = new Promise((end) => setTimeout(end, PASTE_MILLISECONDS));
      goesOn = Boolean(await Promise.race([next, silence]));
      if (!goesOn) return;
    }
    const { done, value } = await next;
    if (done) return;
    yield value;
  }
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** Our answer to a case. */
export interface OurAnswer {
  /** Less its `caseOutput`. */
  readonly line: string;
  /** Where any best path is right, what is needed to replay a pasted one. */
  readonly solved?: readonly [Level, Outcome, caseNumber: number];
}

/**
 * Says whether a sample's pasted answers are ours, which are those for the whole
 * file. A flattened page has no line ends, so it goes by words.
 */
export function reportPasted(
  puzzle: Puzzle,
  pasted: PastedAnswers,
  answers: readonly OurAnswer[],
  name?: string,
): void {
  const { firstCase, cases, line } = pasted;
  const ours = answers.slice(firstCase - 1, firstCase - 1 + cases);
  const fault = faultIn(puzzle, pasted, ours);
  const subject = `the pasted answers below line ${line}`;
  const all = count(cases, "case");
  if (fault) tell("warning", `${subject} differ from these: ${fault}`, name);
  else tell("note", `${subject} agree with these (${all})`, name);
}

function faultIn(
  { caseOutput }: Puzzle,
  { firstCase, lines }: PastedAnswers,
  ours: readonly OurAnswer[],
): string | undefined {
  const byLine = lines.length === ours.length;
  const words = lines.flatMap(wordsOf);
  let used = 0;
  const faults = ours.flatMap(({ line: bare, solved }, i) => {
    const line = caseOutput?.(bare, i + 1) ?? bare;
    const answer = wordsOf(line);
    const said = byLine
      ? squeezed(lines[i])
      : words.slice(used, used += answer.length).join(" ");
    const expected = solved ? expectedText(...solved, said) : line;
    if (said === squeezed(expected)) return [];
    const own = quote(answer.join(" "));
    const found = said ? quote(said) : "nothing";
    return `case ${firstCase + i} is ${own}, but the paste has ${found}`;
  });
  // Past a first difference, words may be out of step.
  if (byLine && faults.length > 1) {
    return `${faults[0]}; ${count(faults.length, "case")} differ in all`;
  }
  if (faults.length > 0) return faults[0];
  if (byLine || used >= words.length) return;
  return `the paste goes on after the last case, with ${quote(words[used])}`;
}
