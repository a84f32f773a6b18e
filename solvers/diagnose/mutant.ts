// A mutant is one exact way to be wrong, which can be run like a program.
import { byCost, type Cost, costFrom, solutionOf } from "../engine/cost.ts";
import { withOptions } from "../engine/define.ts";
import { alphabetOf } from "../engine/legend.ts";
import { levelWith } from "../engine/level.ts";
import { EFFORT, StateBudgetError } from "../engine/search.ts";
import { answerText, solveLevel } from "../engine/solve.ts";
import { isReported, StateSpace } from "../engine/space.ts";
import { groupBy, quote } from "../engine/text.ts";
import type {
  Level,
  Misreading,
  Mutation,
  Puzzle,
  UsualRules,
} from "../engine/types.ts";
import { squeezed } from "../format/output.ts";
import type { Answer } from "../generate/budget.ts";
import { AnswerKey } from "./answer_key.ts";
import { catalogueOf, formsOf, SEARCHED } from "./catalogue.ts";
import {
  faultySearch,
  pathTo,
  type SearchVariant,
  variantsOf,
  type Visit,
} from "./faulty_search.ts";
import { isSmall } from "./maps.ts";

/** A case in its place in a file. */
export interface CaseInFile {
  readonly level: Level;
  readonly file: readonly Level[];
  readonly index: number;
  /** What a program said of it, as `AnswerKey.normalized` gives that. */
  readonly said?: string;
}

export class Mutant {
  /** The parts of all its faults. Where two have one part, it is the later one's. */
  readonly parts: Partial<Misreading>;
  readonly needsSearch: boolean;
  private readonly answers: WeakMap<Level, Answer> = new WeakMap();
  private playedPuzzle: Puzzle | undefined;
  private allVariants: Mutant[] | undefined;

  /**
   * Each fault is one form of a misreading; with none it is a right program. The
   * states that it may search go by the map's size, unless they are given.
   */
  constructor(
    private readonly key: AnswerKey,
    readonly faults: readonly Misreading[] = [],
    readonly variant: SearchVariant = {},
    private readonly maxStates?: number,
  ) {
    this.parts = Object.assign({}, ...faults);
    this.needsSearch = SEARCHED.some((part) => part in this.parts);
  }

  /** All that it prints for a file. Where its answer is unknown, that is no solution. */
  output(levels: readonly Level[]): string {
    const found = levels.map((level) => this.answer(level) ?? null);
    return this.printed(found).map((answer, i) => {
      const hasPath = this.key.puzzle.answer && found[i] !== null;
      const path = hasPath ? this.pathOn(levels[i]) : "";
      return `${this.text(levels[i], answer, i + 1, path)}\n`;
    }).join("");
  }

  /** Mutants of one name differ only in form or search. */
  get name(): string {
    return this.faults.map(({ name }) => name).sort().join(" + ");
  }

  /** How many of its faults the puzzle does not list itself. */
  get generalFaults(): number {
    const own = this.key.puzzle.misreadings?.map(({ name }) => name);
    return this.faults.filter(({ name }) => !own?.includes(name)).length;
  }

  /** Whether small maps, each alone in its file, can show its faults. */
  get showsAlone(): boolean {
    return !this.parts.limit && !this.parts.file && !this.parts.noSolution;
  }

  /** Itself with each variant of the search that could change its answers. */
  get variants(): Mutant[] {
    const { key, faults, parts } = this;
    if (!parts.key && !parts.search && !faults.some((one) => one.ordered)) {
      return [this];
    }
    return this.allVariants ??= variantsOf(parts, key.puzzle.moves)
      .map((variant) => new Mutant(key, faults, variant));
  }

  /** The same variant of the search, with these faults in place of its own. */
  with(faults: readonly Misreading[]): Mutant {
    return new Mutant(this.key, faults, this.variant);
  }

  /** Its answer to a case that is alone in its file. */
  answer(level: Level): Answer {
    const { answers } = this;
    if (!answers.has(level)) answers.set(level, this.answerAfresh(level));
    return answers.get(level);
  }

  /** Whether it is known to get the level wrong. */
  errs(level: Level): boolean {
    const [answer, truth] = [this.answer(level), this.key.truth(level)];
    return answer !== undefined && truth !== undefined && answer !== truth;
  }

  /** What it says of a case, if that is known. Of costs that it leaves open, what was said. */
  says({ level, file, index, said }: CaseInFile): string | undefined {
    const { key, parts: { minimises } } = this;
    let answer = this.answer(level);
    if (this.parts.file) {
      const found = file.map((level) => this.answer(level));
      if (found.includes(undefined)) return undefined;
      answer = this.printed(found as (Cost | null)[])[index];
      if (answer === undefined) return "";
    }
    if (answer === undefined) return undefined;
    const textFor = (total: Cost | null): string =>
      total !== null && key.printsPath(level)
        ? key.pathName(total)
        : squeezed(this.text(level, total, index + 1));
    if (!minimises || !said || answer === null) return textFor(answer);
    const asGood = totalsSharing(key.puzzle, answer, minimises, said);
    return asGood.map(textFor).includes(said) ? said : textFor(answer);
  }

  /** Whether it is known to say the same as the program did. */
  readonly gives = (seen: CaseInFile): boolean => this.says(seen) === seen.said;

  /** Whether it says the same, or else cannot be known to differ. */
  readonly agrees = (seen: CaseInFile): boolean =>
    (this.says(seen) ?? seen.said) === seen.said;

  /** Its win, `null` if it finds none, or `undefined` if anything may be. */
  winOn(typed: Level): Visit | null | undefined {
    const read = misread(typed, this.faults);
    if (!read) return undefined;
    const levels = this.variant.fromGoals ? reversals(read) : [read];
    // With no goal to start from, the variant says nothing of this level.
    if (levels.length === 0) return undefined;
    const usual = isSmall(typed) ? EFFORT.tiny / 5 : EFFORT.small;
    const wins = levels.flatMap((level) =>
      this.search(level, this.maxStates ?? usual) ?? []
    );
    return wins.sort((a, b) => byCost(a.paid, b.paid))[0] ?? null;
  }

  private answerAfresh(level: Level): Answer {
    const { puzzle } = this.key;
    try {
      const win = this.needsSearch && this.winOn(level);
      let answer = win === false ? this.key.truth(level) : win && win.paid;
      if (answer === undefined) return undefined;
      for (const fault of this.faults) {
        if (fault.answer) answer = misreported(level, answer, fault.answer);
      }
      if (answer === null || !puzzle.answer) return answer;
      return isReported(level, answer, this.pathOn(level, win)) ? answer : null;
    } catch (error) {
      // Others may hand the rules states that they were never written for.
      const blames = this.faults.length === 1 && this.generalFaults === 0;
      if (!blames || error instanceof StateBudgetError) return undefined;
      const reason = `the misreading ${this.name} failed: ${error}`;
      throw new TypeError(`${puzzle.name}: ${reason}`, { cause: error });
    }
  }

  /** The path of its win, or a true one if it has none of its own. */
  private pathOn(
    level: Level,
    win = this.needsSearch && this.winOn(level),
  ): string {
    return win ? pathTo(level.puzzle, win) : solveLevel(level).path ?? "";
  }

  /** The puzzle with its options and letters. Its rules price every move. */
  private get played(): Puzzle {
    if (this.playedPuzzle) return this.playedPuzzle;
    const { faults, variant: { order = "" }, key: { puzzle } } = this;
    const options = Object.assign({}, ...faults.map((fault) => fault.options));
    const tried = faults.map(({ moves = puzzle.moves }) => moves);
    const isTried = (letter: string): boolean =>
      !puzzle.moves.includes(letter) ||
      tried.every((all) => all.includes(letter));
    const letters = [...new Set(order + puzzle.moves + tried.join(""))];
    const changes = {
      moves: letters.filter(isTried).join(""),
      freeMoves: "",
      answer: undefined,
    };
    return this.playedPuzzle = { ...withOptions(puzzle, options), ...changes };
  }

  private search(read: Level, maxStates: number): Visit | undefined {
    const { parts, key: { budget, puzzle: { moves: letters, freeMoves } } } =
      this;
    const level = levelWith(read, { puzzle: this.played });
    budget.spendOn(level);
    const own = level.puzzle.rules(level);
    const usual: UsualRules = {
      start: own.start,
      move: (state, letter, route) => own.move(state, letter, route),
      moves: (state, add) => own.moves(state, add),
      won: (state) => own.won(state),
      cost: (from, move, to) =>
        freeMoves && freeMoves.includes(move)
          ? 0
          : own.cost?.(from, move, to) as number ?? 1,
      limit: own.limit ?? Infinity,
    };
    let rules = usual;
    for (const fault of this.faults) {
      rules = { ...rules, ...fault.rules?.(rules, level) };
    }
    const { move, moves, cost, ...rest } = rules;
    const isUniform = cost === usual.cost && !own.cost && !freeMoves;
    const played = {
      ...letters ? { move } : { moves },
      ...!isUniform && { cost },
    };
    const space = new StateSpace(level, { ...rest, ...played });
    return faultySearch(space, { ...this.variant, parts, maxStates, budget });
  }

  /** What it prints for an answer, as the nth case of a file. */
  private text(
    level: Level,
    answer: Cost | null,
    nth: number,
    path = "",
  ): string {
    const { parts: { noSolution }, key: { puzzle } } = this;
    return answer === null && noSolution
      ? puzzle.caseOutput?.(noSolution, nth) ?? noSolution
      : answerText(level, { ...solutionOf(puzzle, answer), path }, nth);
  }

  /** The answers that it prints for a file, given those that it found. */
  private printed(found: readonly (Cost | null)[]): (Cost | null)[] {
    const shown = found.map((cost) => solutionOf(this.key.puzzle, cost).moves);
    // A number that was shown for some case stands for all of that case's costs.
    return (this.parts.file?.(shown) ?? shown)
      .map((moves, i) => found[shown.lastIndexOf(moves, i)] ?? moves);
  }
}

/** All that a program with the named misreading prints for a file. */
export function misreadOutput(levels: readonly Level[], name: string): string {
  if (levels.length === 0) return "";
  const { puzzle } = levels[0];
  const found = catalogueOf(puzzle).find((one) => one.name === name);
  if (!found) {
    throw new TypeError(`${puzzle.name} has no misreading ${quote(name)}`);
  }
  const [key, [fault]] = [new AnswerKey(puzzle), formsOf(found)];
  return new Mutant(key, [fault], {}, EFFORT.medium / 2).output(levels);
}

/** The first mutant of each name. */
export function firstOfEach(mutants: readonly Mutant[]): Mutant[] {
  return [...groupBy(mutants, ({ name }) => name).values()].map(([one]) => one);
}

/** The level as a program with these faults reads it, unless the rules have no meaning there. */
function misread(level: Level, faults: readonly Mutation[]): Level | undefined {
  for (const { cells: read, map } of faults) {
    if (read) {
      const cells = level.cells.map((code, at) =>
        read[level.at(at)]?.charCodeAt(0) ?? code
      );
      const marks = level.marks.filter((at) => cells[at] === level.cells[at]);
      level = levelWith(level, { cells, marks });
    } else if (!map) continue;
    const parts = map ? map(level) : {};
    if (!parts) return undefined;
    level = levelWith(level, parts);
    if (level.puzzle.format.flaws?.(level).length) return undefined;
  }
  return level;
}

/** For each goal, the level that leads from it to the start. */
function reversals(level: Level): Level[] {
  const { floor, start, goal } = alphabetOf(level.puzzle.format);
  const goals = start < 0 || goal < 0 ? [] : level.cellsOf("goal");
  return goals.map((from) => {
    const cells = level.cells.slice();
    for (const cell of goals) cells[cell] = floor;
    [cells[from], cells[level.start]] = [start, goal];
    return levelWith(level, { cells, start: from, goal: level.start });
  });
}

/** Of several costs, a mutation sees and changes the one that is shown as `moves`. */
function misreported(
  level: Level,
  total: Cost | null,
  change: NonNullable<Mutation["answer"]>,
): Cost | null {
  const { costs: names } = level.puzzle;
  const { moves, costs } = solutionOf(level.puzzle, total);
  const changed = change(moves, level);
  if (changed === null || !names) return changed;
  const shown = Math.max(0, names.indexOf("moves"));
  const parts = names.map((name) => costs?.[name] ?? 0);
  return costFrom(parts.with(shown, changed));
}

/** The totals that have this one's `kept` cost, and for the others any number in the text. */
function totalsSharing(
  puzzle: Puzzle,
  total: Cost,
  kept: string,
  text: string,
): Cost[] {
  const words = text.replaceAll(",", "").match(/\d+/g) ?? [];
  const numbers = words.slice(-4).map(Number).filter(Number.isSafeInteger);
  let lists: number[][] = [[]];
  for (const [name, own] of Object.entries(solutionOf(puzzle, total).costs!)) {
    const costs = name === kept ? [own] : numbers;
    lists = lists.flatMap((list) => costs.map((cost) => [...list, cost]));
  }
  return lists.map((parts) => costFrom(parts));
}
