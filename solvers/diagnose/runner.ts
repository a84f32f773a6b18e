import { type Cost, costFrom, costText, solutionOf } from "../engine/cost.ts";
import { EFFORT } from "../engine/search.ts";
import { printsPath, solveLevel } from "../engine/solve.ts";
import { groupBy, quote } from "../engine/text.ts";
import type { Level, Misreading, Puzzle } from "../engine/types.ts";
import { solutionIn, squeezed } from "../format/output.ts";
import { Budget, costWithin } from "../generate/budget.ts";
import { catalogueOf, mutantsOf } from "./catalogue.ts";
import { pathTo } from "./faulty_search.ts";
import {
  type Answer,
  answerAs,
  type Conditions,
  fileAs,
  type Mutant,
  needsSearch,
  searchAs,
  searchVariantsOf,
  textAs,
} from "./mutant.ts";

/** A map of up to this many cells is small: every mutant can be run on it quickly. */
const SMALL = 400;

export function isSmall(level: Level): boolean {
  return level.cells.length <= SMALL;
}

/** A case in its place in a file. */
export interface CaseInFile {
  readonly level: Level;
  readonly file: readonly Level[];
  readonly index: number;
  /** What the program said of it, for a mutant that leaves some costs open. */
  readonly said?: string;
}

/** Runs a puzzle's mutants, and remembers what they answered. */
export class MutantRunner {
  readonly catalogue: readonly Misreading[];
  /** One for each form of each misreading. */
  readonly mutants: readonly Mutant[];
  /** All work on the puzzle is spent on this. */
  budget: Budget = new Budget();
  /** The right answer, unless the level is too large to solve. */
  readonly truth: (level: Level) => Answer = remembered(
    (level) => costWithin(level, this.budget, EFFORT.large),
    // A search that the clock ended says nothing of the level.
    (answer) => answer !== undefined || !this.budget.isSpent,
  );
  /** The mutant with each variant of the search that matters to it. */
  readonly variants: (mutant: Mutant) => Mutant[] = remembered((mutant) =>
    searchVariantsOf(mutant, this.puzzle.moves)
  );
  private readonly answersOf = remembered((mutant: Mutant) =>
    remembered((level: Level): Answer =>
      answerAs(mutant, level, this.conditions(level), () => this.truth(level))
    )
  );
  private showsPath: boolean | undefined;

  constructor(readonly puzzle: Puzzle) {
    this.catalogue = catalogueOf(puzzle);
    this.mutants = this.catalogue.flatMap((one) => mutantsOf(one));
  }

  answer(mutant: Mutant, level: Level): Answer {
    return this.answersOf(mutant)(level);
  }

  /** Whether the mutant is known to get the level wrong. */
  errs(mutant: Mutant, level: Level): boolean {
    const [answer, truth] = [this.answer(mutant, level), this.truth(level)];
    return answer !== undefined && truth !== undefined && answer !== truth;
  }

  conditions(level: Level): Conditions {
    const maxStates = isSmall(level) ? EFFORT.tiny / 5 : EFFORT.small;
    return { maxStates, budget: this.budget };
  }

  /** What the mutant prints for a case, in the form of `normalized`, if it is known. */
  predicted(
    mutant: Mutant,
    { level, file, index, said }: CaseInFile,
  ): string | undefined {
    let answer = this.answer(mutant, level);
    if (mutant.mutations.some((mutation) => mutation.file)) {
      const found = file.map((level) => this.answer(mutant, level));
      if (found.includes(undefined)) return undefined;
      answer = fileAs(mutant, this.puzzle, found as (Cost | null)[])[index];
      if (answer === undefined) return "";
    }
    if (answer === undefined) return undefined;
    const textFor = (total: Cost | null): string =>
      total !== null && this.printsPath(level)
        ? costName(level, total)
        : squeezed(textAs(mutant, level, [total, index + 1]));
    const kept = mutant.mutations.find((one) => one.minimises)?.minimises;
    const isAsGood = kept && said && answer !== null &&
      totalsSharing(level.puzzle, answer, kept, said).some((total) =>
        textFor(total) === said
      );
    return isAsGood ? said : textFor(answer);
  }

  /** A program's text with single spaces or, if it is a winning path, its cost. */
  normalized({ level, index }: CaseInFile, text: string): string {
    const found = this.printsPath(level) && solutionIn(level, text, index + 1);
    return found ? costName(level, found.cost!) : squeezed(text);
  }

  /** The first level with a path to print decides it for all. */
  private printsPath(level: Level): boolean {
    if (!this.puzzle.answer) return false;
    if (this.showsPath === undefined && this.truth(level)) {
      this.showsPath = printsPath(level, solveLevel(level));
    }
    return this.showsPath ?? false;
  }
}

function costName({ puzzle }: Level, cost: Cost): string {
  return `a path of ${costText(puzzle, cost)}`;
}

/** The totals that have this one's `kept` cost, and for the others any number in the text. */
function totalsSharing(
  puzzle: Puzzle,
  total: Cost,
  kept: string,
  text: string,
): Cost[] {
  const words = text.replaceAll(",", "").match(/\d+/g) ?? [];
  const numbers = words.slice(-4).map(Number);
  const own = solutionOf(puzzle, total).costs![kept];
  return puzzle.costs!.reduce<number[][]>(
    (lists, name) =>
      lists.flatMap((before) =>
        (name === kept ? [own] : numbers.filter(Number.isSafeInteger))
          .map((cost) => [...before, cost])
      ),
    [[]],
  ).map((parts) => costFrom(parts));
}

/** All that a program with the named misreading prints for a file. */
export function misreadOutput(levels: readonly Level[], name: string): string {
  if (levels.length === 0) return "";
  const { puzzle } = levels[0];
  const misreading = catalogueOf(puzzle).find((one) => one.name === name);
  if (!misreading) {
    throw new TypeError(`${puzzle.name} has no misreading ${quote(name)}`);
  }
  const [mutant] = mutantsOf(misreading);
  // Past this many states, and wherever a mutant's answer is unknown, the program
  // prints no solution.
  const conditions = { maxStates: EFFORT.medium / 2, budget: new Budget() };
  const found = levels.map((level) =>
    answerAs(mutant, level, conditions, () => solveLevel(level).cost) ?? null
  );
  const pathOn = (level: Level): string => {
    if (!needsSearch(mutant)) return solveLevel(level).path ?? "";
    const win = searchAs(mutant, level, conditions);
    return win ? pathTo(puzzle, win) : "";
  };
  return fileAs(mutant, puzzle, found).map((answer, i) => {
    const path = puzzle.answer && found[i] !== null ? pathOn(levels[i]) : "";
    return `${textAs(mutant, levels[i], [answer, i + 1], path)}\n`;
  }).join("");
}

/** A function that computes its value once for each object, and keeps none alive. */
function remembered<Key extends object, Value>(
  compute: (key: Key) => Value,
  lasts: (value: Value) => boolean = () => true,
): typeof compute {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (values.has(key)) return values.get(key)!;
    const value = compute(key);
    if (lasts(value)) values.set(key, value);
    return value;
  };
}

/** The first mutant of each name. Others differ only in form or search. */
export function firstOfEach(mutants: readonly Mutant[]): Mutant[] {
  const nameOf = ({ misreadings }: Mutant): string =>
    misreadings.map(({ name }) => name).sort().join(" + ");
  return [...groupBy(mutants, nameOf).values()].map(([first]) => first);
}
