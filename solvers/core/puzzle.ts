import type { About, JudgeLimits } from "./about.ts";
import type { Format, Tile } from "./format/format.ts";
import type { Insight } from "./insight.ts";
import type { Level } from "./level.ts";
import type {
  AnyState,
  Packing,
  Position,
  Rules,
  State,
  StateSpace,
} from "./rules.ts";
import type { Guides } from "./search/guides.ts";
import type { MapGenerator } from "./testing/generator.ts";
import type { Misreading } from "./testing/misreading.ts";

/** The answer to one level. */
export interface Solution {
  /** The fewest moves or, where moves have costs, the least cost; or `null`. */
  readonly moves: number | null;
  /** A shortest path in move letters, or `null`. Present only on request. */
  readonly path?: string | null;
}

/** What every solver can be asked. */
export interface SolveOptions {
  /** Whether to return a shortest path too. Defaults to `false`. */
  readonly path?: boolean;
  /** The shared search's budget. A puzzle's own solver needs none. */
  readonly maxStates?: number;
}

/** What a search of all of a level counts. A win is not a state. */
export interface Counts {
  /** The fewest moves, or `null`. */
  readonly moves: number | null;
  /** How many states are first reached after 0, 1, 2… moves. */
  readonly layers: readonly number[];
  /** How many distinct shortest move strings there are. */
  readonly shortestPaths: bigint;
  /** How many reachable states lead to no win. */
  readonly deadEnds: number;
}

/** A choice between readings of a rule. */
export interface RuleOption {
  /** The library's name for it; the flag is the same in kebab case. */
  readonly name: string;
  /** Its values, the default first. */
  readonly values: readonly (string | boolean)[];
  /** What the value that is not the default does. */
  readonly help: string;
}

/** All of a record but its rules and format. */
export interface PuzzleParts<Options = object, S extends Position = State>
  extends Guides<Options, S> {
  /** Its name on the command line. */
  readonly name: string;
  /** Other names, such as a judge's id. */
  readonly aliases: readonly string[];
  /** One capital letter for each move, in the order of `expand`'s slots. */
  readonly moves: string;
  /** The letters of the moves that cost nothing. */
  readonly freeMoves: string;
  /** The judge's line for a level that cannot be won. */
  readonly noSolution: string;
  /** The judge's line for a level that can. Defaults to the number alone. */
  answer?(moves: number, level: Level): string;
  /** Adds what the judge prints round either line, such as `Case 1: `. */
  caseOutput?(line: string, caseNumber: number): string;
  /** Its rule options. */
  readonly options: readonly RuleOption[];
  /** Its statement, for the help, the page and a problem package. */
  readonly about?: About<Options>;
  /** What the judge allows a program. */
  readonly judge?: JudgeLimits;
  /** The parts of a state that hold a cell or cells, and what stands there. */
  readonly pieces?: Readonly<Record<string, Tile>>;
  /** SVG markup on a 24 × 24 square, for tiles that want their own look. */
  readonly art?: Readonly<Record<string, string>>;
  /** Hints for reports and pictures. */
  readonly insight?: Insight<Options, S>;
  /** Kinds of map. Without them, maps are made from the legend. */
  readonly generator?: MapGenerator;
  /** Ways to get it wrong, beside those that every puzzle has. */
  readonly misreadings?: readonly Misreading[];
  /** Numbers a level's plain states faster than the engine can. */
  packing?(level: Level): Packing<S>;
  /**
   * What `solve` need remember of a state, where the cheapest way to that is as
   * good as any dearer one: the cell alone, say, if time only does harm.
   */
  visited?(state: S): number | string;
  /** Counts for `analyze`, where the shared search would be too slow. */
  count?(level: Level, options: Options & SolveOptions): Counts;
  /** A solver to use in place of the shared search. */
  solve?(level: Level, options: Options & SolveOptions): Solution;
}

/** All that there is to know about a puzzle. `Options` is its rule options. */
export interface Puzzle<Options = object>
  extends PuzzleParts<Options, AnyState> {
  /** Its file format. */
  readonly format: Format;
  /** A level's rules in the integer form, whichever form they were written in. */
  rules(level: Level, options: Options): StateSpace;
}

/** The parts of a record that answer a judge's file, and load without the rest. */
export type Solver<Options = object> = Required<
  Pick<Puzzle<Options>, "name" | "format" | "noSolution" | "solve">
>;

/** What `definePuzzle` takes: a record, less the parts that have defaults. */
export interface Definition<Options = object, S extends Position = State>
  extends Partial<PuzzleParts<Options, NoInfer<S>>> {
  /** Its name on the command line. */
  readonly name: string;
  /** One capital letter for each move. */
  readonly moves: string;
  /** Its file format. Only the legend is required. */
  readonly format: Pick<Format, "legend"> & Partial<Format>;
  /** A level's rules, in either form. */
  // With two kinds of `cost` in the union, neither's arguments would be inferred.
  rules(level: Level, options: Options): Rules<S> | Omit<StateSpace, "cost">;
}

/** A definition whose rules are in the integer form. */
export type PuzzleDefinition<Options = object> =
  & Omit<Definition<Options>, "rules">
  & Pick<Puzzle<Options>, "rules">;

/** The answer for a level that cannot be won. */
export function unsolvable(options: SolveOptions): Solution {
  return options.path ? { moves: null, path: null } : { moves: null };
}

/**
 * What the judge expects for one case, without the last line end. It may have
 * several lines.
 */
export function answerOf(
  level: Level,
  moves: number | null,
  caseNumber: number,
): string {
  const { name, answer, noSolution, caseOutput } = level.puzzle;
  const line = moves === null
    ? noSolution
    : answer
    ? answer(moves, level)
    : `${moves}`;
  const text = caseOutput ? caseOutput(line, caseNumber) : line;
  if (typeof line === "string" && typeof text === "string") return text;
  throw new TypeError(`${name}: answer and caseOutput must return strings`);
}
