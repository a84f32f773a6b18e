import { type Cost, costFrom, costText, solutionOf } from "../engine/cost.ts";
import { EFFORT } from "../engine/search.ts";
import { solveLevel } from "../engine/solve.ts";
import { joinPath } from "../engine/space.ts";
import { quote } from "../engine/text.ts";
import type { Level, Misreading, Puzzle } from "../engine/types.ts";
import { printsPath, solutionIn, squeezed } from "../format/output.ts";
import { Budget, costWithin } from "../generate/budget.ts";
import { catalogueOf, mutantsOf } from "./catalogue.ts";
import { trailOf } from "./faulty_search.ts";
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

/** The most cells of a map that every mutant can be run on in no time. */
const SMALL = 400;
const SMALL_MAP_STATES = 3000;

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
  readonly puzzle: Puzzle;
  readonly catalogue: readonly Misreading[];
  /** One for each form of each misreading. */
  readonly mutants: readonly Mutant[];
  /** All work on the puzzle is spent on this. */
  budget: Budget;
  private readonly truths: WeakMap<Level, Answer> = new WeakMap();
  private readonly answers: WeakMap<Mutant, Map<Level, Answer>> = new WeakMap();
  private readonly variantLists: WeakMap<Mutant, Mutant[]> = new WeakMap();
  private showsPath: boolean | undefined;

  constructor(puzzle: Puzzle, budget: Budget = new Budget()) {
    this.puzzle = puzzle;
    this.budget = budget;
    this.catalogue = catalogueOf(puzzle);
    this.mutants = this.catalogue.flatMap((misreading) =>
      mutantsOf(misreading)
    );
  }

  /** The right answer, unless the level is too large to solve. */
  truth(level: Level): Answer {
    if (!this.truths.has(level)) {
      this.truths.set(level, costWithin(level, this.budget, EFFORT.large));
    }
    return this.truths.get(level);
  }

  answer(mutant: Mutant, level: Level): Answer {
    let answers = this.answers.get(mutant);
    if (!answers) this.answers.set(mutant, answers = new Map());
    if (!answers.has(level)) {
      const truth = (): Answer => this.truth(level);
      answers.set(
        level,
        answerAs(mutant, level, this.conditions(level), truth),
      );
    }
    return answers.get(level);
  }

  /** Whether the mutant is known to get the level wrong. */
  errs(mutant: Mutant, level: Level): boolean {
    const [answer, truth] = [this.answer(mutant, level), this.truth(level)];
    return answer !== undefined && truth !== undefined && answer !== truth;
  }

  /** The mutant with each variant of the search that matters to it. */
  variants(mutant: Mutant): Mutant[] {
    if (!this.variantLists.has(mutant)) {
      this.variantLists.set(
        mutant,
        searchVariantsOf(mutant, this.puzzle.moves),
      );
    }
    return this.variantLists.get(mutant)!;
  }

  conditions(level: Level): Conditions {
    const maxStates = isSmall(level) ? SMALL_MAP_STATES : EFFORT.small;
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
  const numbers = (text.replaceAll(",", "").match(/\d+/g) ?? []).slice(-4).map(
    Number,
  );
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
  // Past this a wrong program gives up, as it does where anything may happen.
  const conditions = { maxStates: EFFORT.medium / 2, budget: new Budget() };
  const found = levels.map((level) =>
    answerAs(mutant, level, conditions, () => solveLevel(level).cost) ?? null
  );
  const pathOn = (level: Level): string => {
    if (!needsSearch(mutant)) return solveLevel(level).path ?? "";
    const win = searchAs(mutant, level, conditions);
    return joinPath(
      puzzle,
      win ? trailOf(win).map(({ letter }) => letter) : [],
    );
  };
  return fileAs(mutant, puzzle, found).map((answer, i) => {
    const path = puzzle.answer && found[i] !== null ? pathOn(levels[i]) : "";
    return `${textAs(mutant, levels[i], [answer, i + 1], path)}\n`;
  }).join("");
}
