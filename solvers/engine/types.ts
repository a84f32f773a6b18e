// What the author of a puzzle writes, and is handed. These types refer to each
// other, so they share a file.
import type { Random } from "./random.ts";

// Levels

/**
 * What a cell is. The engine knows `floor`, `wall`, `start` and `goal`. Any other
 * name is the puzzle's own.
 */
export type Tile =
  | "floor"
  | "wall"
  | "start"
  | "goal"
  | (string & Record<never, never>);

// deno-fmt-ignore
/**
 * A cell's character, or "\0" off the map. They are listed so that `deno check` refuses
 * a comparison with a tile's name, such as `level.at(cell) === "wall"`.
 */
export type Character =
  | "\0" | " " | "!" | '"' | "#" | "$" | "%" | "&" | "'" | "(" | ")" | "*" | "+" | ","
  | "-" | "." | "/" | ":" | ";" | "<" | "=" | ">" | "?" | "@" | "[" | "\\" | "]" | "^"
  | "_" | "`" | "{" | "|" | "}" | "~" | `${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`
  | Letter | Uppercase<Letter>;

// deno-fmt-ignore
/** A letter in lower case. */
export type Letter =
  | "a" | "b" | "c" | "d" | "e" | "f" | "g" | "h" | "i" | "j" | "k" | "l" | "m"
  | "n" | "o" | "p" | "q" | "r" | "s" | "t" | "u" | "v" | "w" | "x" | "y" | "z";

/** A cell's place as the statements write it: column and row, from 1. */
export interface Point {
  /** The column, from 1 at the left. */
  readonly x: number;
  /** The row, from 1 at the top. */
  readonly y: number;
}

/**
 * One valid case of a puzzle. A cell is named by its index, `row * cols + col`,
 * both counted from 0, and is -1 off the map. The methods throw a `TypeError`
 * for a cell that is not a whole number, and for a tile that the legend lacks.
 */
export interface Level<Options = object> {
  /** The puzzle that this is a case of. */
  readonly puzzle: Puzzle<Options>;
  /** The map's height. Floors are stacked, so it counts the rows of all. */
  readonly rows: number;
  /** The map's width. */
  readonly cols: number;
  /** How many floors of equal height the rows make. */
  readonly floors: number;
  /** The legend's character codes, row by row. Do not write to it. */
  readonly cells: Uint8Array;
  /** Where the player starts: the first of several, or -1 if there is none. */
  readonly start: number;
  /** The cell to reach: the first of several, or -1 if there is none. */
  readonly goal: number;
  /** The cells of the format's `marks`, in reading order. */
  readonly marks: readonly number[];
  /** The header's other numbers, by their fields' names. */
  readonly settings: Readonly<Record<string, number>>;
  /** What else the format's `read` found, such as a word or a list. */
  readonly data: Readonly<Record<string, unknown>>;
  /** The cell's character. */
  at(cell: number): Character;
  /** Whether the cell is, or holds, this tile. Off the map nothing is. */
  is(cell: number, tile: Tile): boolean;
  /** Every cell that is, or holds, this tile, in reading order. */
  cellsOf(tile: Tile): number[];
  /** The pieces that the definition declares under this name, where they begin. */
  pieces(part: string): LevelPiece[];
  /** Whether the cell has one of `format.walls` on its side `U`, `D`, `L` or `R`. */
  hasWall(cell: number, letter: string): boolean;
  /** The cell's column and row, from 1. */
  point(cell: number): Point;
  /** The cell's row and column, as `Input.cell` reads them. */
  coordinates(cell: number): string;
  /** The next cell for a move `U`, `D`, `L` or `R`. */
  step(cell: number, letter: string): number;
  /** The next cell up, down, left or right, which are 0 to 3. */
  neighbour(cell: number, direction: number): number;
  /** The cell so many rows down and columns right, on the same floor. */
  offset(cell: number, down: number, right: number): number;
  /** The same place so many floors later in the file. */
  climb(cell: number, floors: number): number;
  /** The floor that the cell is on, from 0 for the first in the file. */
  floorOf(cell: number): number;
  /** The map's rows, one character a cell. */
  toRows(): string[];
}

/** One of a level's declared pieces. */
export interface LevelPiece {
  /** Which of its kind's labels it has, from 0. */
  readonly rank: number;
  /** What is written on it, which may be nothing. */
  readonly label: string;
  /** Its first cell in reading order, or a chain's head. */
  readonly cell: number;
  /** All of its cells, with that one first. */
  readonly cells: readonly number[];
  /** Where its first cell must get to, or -1. Of shared homes, any other will do. */
  readonly home: number;
}

/** A level as plain data, fit for JSON. */
export interface LevelData {
  /** The map, one character a cell. Short rows are padded with floor. */
  readonly rows: readonly string[];
  /** How many floors the rows make. Defaults to 1. */
  readonly floors?: number;
  /** The header's other numbers, such as Dating's `period`. */
  readonly settings?: Readonly<Record<string, number>>;
  /** The start, for a puzzle whose map does not show it. */
  readonly start?: Point;
  /** The goal, for a puzzle whose map does not show it. */
  readonly goal?: Point;
  /** Anything else that the rules need, such as a word or a list. */
  readonly data?: Readonly<Record<string, unknown>>;
}

// File formats

/** One whole number in a case's header. */
export interface Field {
  /**
   * `rows` (of one floor), `cols`, `side` (both at once), `floors`, `marks`,
   * `startX`, `startY`, `goalX` and `goalY` describe the map. Any other name
   * becomes one of the level's `settings`.
   */
  readonly name: string;
  /** The statement's letter for it. */
  readonly symbol: string;
  /** The statement's least and greatest value. */
  readonly limits: readonly [number, number];
  /** For a setting, the range that the solver takes. Defaults to `limits`. */
  readonly accepts?: readonly [number, number];
}

/** A cell that the rules keep a list of, such as a key. */
export interface Marks {
  /** Its character. */
  readonly cell: string;
  /** Its name in the plural. */
  readonly noun: string;
  /** The most that the statement allows. */
  readonly limit: number;
  /** The most that the solver takes. */
  readonly accepts: number;
}

/** Something wrong at one cell of a map that is otherwise well formed. */
export interface Flaw {
  /** The cell's index. */
  readonly cell: number;
  /** What is wrong, as a clause. */
  readonly reason: string;
}

/** A judge's file format. The reader, writer, checker and help all run on it. */
export interface Format {
  /** Each cell's character, and what it is: a tile, or `box on target`. */
  readonly legend: Readonly<Record<string, Tile>>;
  /** The statement's word for a tile, where it has its own. */
  readonly names?: Readonly<Record<string, string>>;
  /** Other characters to read as cells. */
  readonly spellings?: Readonly<Record<string, string>>;
  /** The least and most of a tile. A start or goal is otherwise one cell. */
  readonly counts?: Readonly<Record<string, readonly [number, number]>>;
  /** Tiles of which each character stands twice or not at all, as portals do. */
  readonly pairs?: readonly Tile[];
  /** Whether the statement promises that every level can be won. */
  readonly solvable?: boolean;
  /** The tile that maps are walled with, if that is not `wall`. */
  readonly obstacle?: Tile;
  /** Whether the statement promises a border that is all wall. */
  readonly walled?: boolean;
  /** Whether the statement promises that the cells between the walls all join up. */
  readonly connected?: boolean;
  /** For walls between cells: the characters that have one on each side. */
  readonly walls?: Readonly<Record<"U" | "D" | "L" | "R", string>>;
  /** The header's lines. Beside `read`, it only declares sizes and settings. */
  readonly header: readonly (readonly Field[])[];
  /** How many of the header's lines, the last ones, come after the map. */
  readonly linesAfterMap?: number;
  /** What the header's coordinates count from. Defaults to 1. */
  readonly origin?: 0 | 1;
  /** Whether coordinates may put the start and the goal on one cell. */
  readonly startMayBeGoal?: boolean;
  /** Cases run to the end of the file, to `0 0`, or for a leading count. */
  readonly framing: "end-of-file" | "zeros" | "count";
  /** The line that ends the file, such as `-1`, if it is not all zeros. */
  readonly closing?: string;
  /** Where each case has a blank line. Floors then have one between them. */
  readonly blankLine?: "before" | "between" | "after";
  /** Whether spaces separate a row's cells. */
  readonly spaced?: boolean;
  /** The most cases that the statement allows in a file. */
  readonly maxCases?: number;
  /** The most cells that the solver takes. */
  readonly maxCells: number;
  /** The cell whose positions become the level's `marks`. */
  readonly marks?: Marks;
  /** Flaws that leave a level without a meaning. */
  flaws?(level: Level): readonly Flaw[];
  /** Breaches of the statement's guarantees that the solver can live with. */
  breaches?(level: Level): readonly Flaw[];
  /**
   * Reads one case that `header` cannot describe, or returns `undefined` if
   * there are no more. It is run again when more of the case has arrived, so it
   * must keep nothing between calls.
   */
  read?(input: Input): LevelData | undefined;
  /** One case as `read` expects it. */
  write?(level: Level): string;
  /** Picks a case's title from the lines that `input.block` passes over. */
  readonly title?: (lines: Surroundings) => string | undefined;
  /** Turns a path as it was typed, such as `2r2R`, into the puzzle's letters. */
  readonly readMoves?: (typed: string) => string;
}

/** A header field's name, or else a number's least and greatest value. */
export type NumberKind = string | readonly [number, number];

/**
 * The file, as a format's `read` sees it. It forgives what the built-in reader
 * forgives, and under `check` it reports those same things.
 */
export interface Input {
  /** The next whole number, on this line or a later one. */
  number(kind?: NumberKind): number;
  /** A line of whole numbers, one for each kind. */
  numbers(...kinds: NumberKind[]): number[];
  /** A line of a row and a column, as a cell of the map whose size has been read. */
  cell(): number;
  /** The next word, on this line or a later one. */
  word(): string;
  /** What is left of this line, or else the next line, even a blank one. */
  line(): string;
  /** What `line` would return, or `undefined` at the end. It takes nothing. */
  peek(): string | undefined;
  /** A blank line. Only `check` insists on it. */
  blankLine(): void;
  /** So many rows of `cols` cells. Without `cols` they are taken as typed. */
  rows(count: number, cols?: number): string[];
  /**
   * Skips to the next run of lines that pass the test, and takes it. A case that begins
   * so stands apart: if it is bad, the commands go on to the next.
   */
  block(isRow: (line: string) => boolean): string[];
  /**
   * Refuses the input, pointing at what was read last, or else at character `x` of line
   * `y`, both from 1, of the lines that `rows` or `block` returned last.
   */
  fail(reason: string, at?: Point): never;
}

/** The lines round a case that is a `block`. An empty string stands for blank lines. */
export interface Surroundings {
  /** Those since the case before, or the start of the file. */
  readonly above: readonly string[];
  /** Those up to the next block, or the end of the file. */
  readonly below: readonly string[];
  /** Whether no case comes before. */
  readonly isFirst: boolean;
  /** Whether no block comes after. */
  readonly isLast: boolean;
}

// Rules

/** A state of any puzzle, as the engine hands it out. */
export interface State {
  /** The player's cell. A puzzle with no player leaves it out. */
  readonly cell: number;
  /** The puzzle's own parts, such as `keys`, `gravity` or `boxes`. */
  readonly [part: string]: number | string | boolean | readonly number[];
}

/** The states of a puzzle that has not named their type. Any part may be read. */
// deno-lint-ignore no-explicit-any
export type AnyState = any;

/**
 * A state inside rules that have not named its type. Any part may be read, but `cell`
 * is a number, so that `deno check` refuses `cell === level.cellsOf("goal")`.
 */
export interface UnnamedState {
  /** The player's cell. */
  readonly cell: number;
  /** The puzzle's own parts. */
  readonly [part: string]: AnyState;
}

/** A state that rules make. If its type has no name, it need not have a `cell`. */
export type NewState<S> = UnnamedState extends S ? object : S;

/**
 * One level's rules, for a puzzle whose moves are letters. A state is a plain
 * object of numbers, strings, booleans, and arrays or plain objects of those.
 * Two states are the same if their parts are equal.
 */
export interface Rules<S extends object = State, New = S> {
  /** The state before the first move. */
  readonly start: New;
  /**
   * The state after a move, as a new object, or else a clause that says why the
   * move is forbidden or loses. A move that passes over cells may push each one
   * that it enters onto `route`, which is given only when the move is drawn.
   */
  move(state: S, letter: string, route?: number[]): New | string;
  /** Whether the game ends, won, in this state. */
  won(state: S): boolean;
  /**
   * A legal move's cost: a whole number, or one for each of the puzzle's
   * `costs`. Defaults to 1.
   */
  cost?(from: S, move: string, to: S): number | readonly number[];
  /** The most that a win may cost. With `costs`, it limits the first. */
  readonly limit?: number;
}

/** One level's rules, for a puzzle whose moves depend on the state. */
export interface ListedRules<S extends object = State, New = S>
  extends Omit<Rules<S, New>, "move"> {
  /**
   * Calls `add` with each legal move's name and the state that it leads to. A move that
   * belongs to a cell, such as a press on it, gives that too, and is made by a tap.
   */
  moves(state: S, add: (name: string, next: New, cell?: number) => void): void;
}

/**
 * The rules of a puzzle in which every real move can be made for no more, and which is
 * won whenever the real one is.
 */
export interface EasierRules<S extends object = State> extends
  Partial<
    Pick<Rules<AnyState> & ListedRules<AnyState>, "move" | "moves" | "cost">
  > {
  /** The easier puzzle's state for a real one. */
  of(state: S): object;
  /** Whether an easier state wins. */
  won(state: AnyState): boolean;
}

/** As a method, this lets a puzzle with options stand in for any puzzle. */
export interface EasierPuzzle<Options, S extends object> {
  /** A level's easier rules. Of several, the dearest decides. */
  rules(
    level: Level,
    options: Options,
  ): EasierRules<S> | readonly EasierRules<S>[];
}

/** Suggests states; the rules then say which of them really lead on. */
export interface Backwards<S extends object = State> {
  /** Every won state. */
  readonly wins: Iterable<S>;
  /** Every state from which one move may lead to this one. */
  before(state: S): Iterable<S>;
}

/** The answer to one level. */
export interface Solution {
  /**
   * The fewest moves or, where moves have costs, the least cost; or `null`. Of
   * several `costs` it is the one named `moves`, or else the first.
   */
  readonly moves: number | null;
  /** Each of the puzzle's `costs`, by name, if it has them and can be won. */
  readonly costs?: Readonly<Record<string, number>>;
  /**
   * A best path, or `null`. Present only on request. Letters stand side by side,
   * and listed moves have spaces between them.
   */
  readonly path?: string | null;
}

/** What every solver can be asked. */
export interface SolveOptions {
  /** Whether to return a best path too. Defaults to `false`. */
  readonly path?: boolean;
  /** The most states to hold, in place of the default budget of memory. */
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

/** The rule options that a call may give, to be used in place of the puzzle's own. */
export type RuleOptions<Options> = Partial<NoInfer<Options>>;

// Statements and pictures

/** What a puzzle's statement says that its format cannot. */
export interface About<Options = object> {
  /** Where it comes from. */
  readonly origin?: string;
  /** The task, in one line. */
  readonly summary: string;
  /** The rules in full, one paragraph each, as a contestant should read them. */
  readonly rules: readonly string[];
  /** A further paragraph, for a rule that the puzzle's options decide. */
  reading?(options: Options): string;
  /** What a case looks like, where `read` hides that, and what it promises. */
  readonly input?: string;
  /** What to print for a case, where the puzzle has its own `answer`. */
  readonly output?: string;
  /** A small judge file, for the help. */
  readonly example?: string;
  /** The judge file that the statement itself shows. */
  readonly sample?: string;
  /** What each move letter does, in a word or two. Arrows need none. */
  readonly moves?: Readonly<Record<string, string>>;
}

/** What a judge allows a program for one file. */
export interface JudgeLimits {
  /** Its time. */
  readonly seconds: number;
  /** Its peak memory. */
  readonly megabytes: number;
}

/** What a puzzle says of one kind of its pieces. */
export interface PieceKind {
  /**
   * What they are. With several characters for it in the legend, each is one piece.
   * With none, they are given by coordinates, in the level's `data`.
   */
  readonly tile: Tile;
  /**
   * One `cell`, which is the default; any `rigid` shape, or one of a list such as
   * `["##", "#/#"]`; or a single `chain`, whose head comes first.
   */
  readonly shape?: "cell" | "rigid" | "chain" | readonly string[];
  /** The least and most pieces, or links of a chain; or the header field that says. */
  readonly count?: string | readonly [number, number];
  /** Whether the rules never tell two of one shape apart, but for one with a goal. */
  readonly alike?: boolean;
  /** Where each must end: a tile, or else its cell, by the piece's rank. */
  readonly home?: Tile | ((level: Level, rank: number) => number);
  /** The same where only the first piece, or a chain's head, must get somewhere. */
  readonly goal?: Tile | ((level: Level) => number);
  /** The same where the first piece must reach an edge of the map. */
  readonly exit?: "U" | "D" | "L" | "R";
  /** What to write on each. Defaults to its character. */
  readonly labels?: string | readonly string[];
  /** The name of a colour for each. Those that are left over get the last. */
  readonly colours?: readonly string[];
}

/** Something that stands on the board in one state. */
export interface Piece {
  /** Where it stands, if it covers one cell. */
  readonly cell?: number;
  /** Where it stands, if it covers several. */
  readonly cells?: readonly number[];
  /** What it is. Cells of the map that hold this tile are drawn as floor. */
  readonly tile: Tile;
  /** A letter or number to write on it, which also tells it from the others. */
  readonly label?: string;
  /** A colour's name, such as `red`. */
  readonly colour?: string;
}

/** Cells that share a passing property, such as being safe or on fire. */
export interface Overlay {
  /** The property, for the legend. */
  readonly name: string;
  /** The cells that have it. */
  readonly cells: readonly number[];
}

/** How the board differs from the typed map in some state. */
export interface Scene {
  /** Cells that are now floor: keys taken, blocks broken, walls blasted. */
  readonly cleared?: readonly number[];
  /** Quarter turns clockwise. */
  readonly turns?: number;
  /** Kinds of tile that are out of play for now, and drawn as ghosts. */
  readonly faded?: readonly Tile[];
  /** Things on the board, beside those that the puzzle's `pieces` names. */
  readonly pieces?: readonly Piece[];
  /** Marked sets of cells. */
  readonly overlays?: readonly Overlay[];
}

/** One of the small pictures that a search is split into. */
export interface Panel {
  /** Its title. States with equal titles share a panel. */
  readonly title: string;
  /** Panels are shown from the least order to the greatest. */
  readonly order: number;
}

/** What a finished search offers to a puzzle that explains itself. */
export interface Findings<S extends object = State> {
  /** The fewest moves, or `null`. */
  readonly moves: number | null;
  /** Every reachable state, in the order of discovery. */
  states(): Iterable<S>;
}

/** A puzzle's own account of a level. */
export interface Explanation {
  /** Why the level cannot be won, as sentences. Empty if it can. */
  readonly reasons: readonly string[];
  /** Other things worth knowing, as sentences. */
  readonly notes?: readonly string[];
  /** The facts behind them, as JSON values. */
  readonly details?: Readonly<Record<string, unknown>>;
}

/** Hints for reports and pictures. Each has a default that needs only rules. */
export interface Insight<Options = object, S extends object = State> {
  /** The panel that a state belongs in. */
  panel?(level: Level, state: S): Panel;
  /** The board in a state. It must not depend on the state's cell. */
  scene?(level: Level, state: S, options: Options): Scene;
  /** The board that all states in this state's panel share. */
  panelScene?(level: Level, state: S, options: Options): Scene;
  /** A state's hidden part, in words. */
  caption?(level: Level, state: S): string;
  /** Explains the outcome of a search. */
  explain?(level: Level, findings: Findings<S>, options: Options): Explanation;
}

// Generators

/** A map being made or edited. It need not be valid until it is finished. */
export interface Sketch {
  /** The puzzle that it is for. */
  readonly puzzle: Puzzle;
  /** Its height, counting the rows of every floor. */
  readonly rows: number;
  /** Its width. */
  readonly cols: number;
  /** How many floors the rows make. */
  readonly floors: number;
  /** Character codes, row by row. */
  readonly cells: Uint8Array;
  /** The codes of the commonest cells, or -1 for one that the legend lacks. */
  readonly alphabet: Readonly<
    Record<"floor" | "wall" | "start" | "goal" | "mark", number>
  >;
  /** The level's settings. */
  readonly settings: Record<string, number>;
  /** The level's other data. */
  data: Level["data"];
  /** Where `place` put the start; below 0 until it has. */
  start: number;
  /** Where `place` put the goal; below 0 until it has. */
  goal: number;
  /** Whether `place` put the start or the goal on this cell. */
  isEnd(cell: number): boolean;
  /** Writes a character or its code, unless the cell is off the map or an end. */
  put(row: number, col: number, code: number | string): void;
  /** Makes a wall of each cell that passes the test. */
  wallWhere(test: (row: number, col: number) => boolean): void;
  /** Makes a wall of each floor's border. */
  enclose(): void;
  /** Puts the start or the goal on a cell, taking it from where it was. */
  place(end: "start" | "goal", cell: number): void;
  /** A floor cell that is not an end, or any cell if those are scarce. */
  freeCell(random: Random): number;
}

/** What a family is given to work with. */
export interface Job {
  /** The map to draw on. It starts as all floor. */
  readonly sketch: Sketch;
  /** The only source of chance that keeps a seed's maps the same. */
  readonly random: Random;
  /** The share of cells to make walls, for a family that scatters them. */
  readonly density: number;
  /** The knobs that the user set. A family chooses the others. */
  readonly knobs: Readonly<Record<string, number | undefined>>;
}

/** A kind of map, aimed at one rule or limit. */
export interface Family {
  /** What it is for, in a few words. */
  readonly purpose: string;
  /** Changes the rows and columns chosen for it, unless the user set them. */
  reshape?(size: [number, number], random: Random): [number, number];
  /** Whether it is one row or column, or as near as the limits allow. */
  readonly thin?: boolean;
  /** Draws on an empty sketch. Returns false to be given another. */
  draw(job: Job): boolean | void;
}

/** A number that the user may set for a puzzle's maps. */
export interface Knob {
  /** Its least value. */
  readonly least: number;
  /** Its greatest value. */
  readonly most: number;
  /** Whether it is a share or a probability, and so need not be whole. */
  readonly fraction?: boolean;
}

/** How one puzzle's maps are made. */
export interface MapGenerator {
  /** The families. Unless one is named `random`, the legend's are added. */
  readonly families: Readonly<Record<string, Family>>;
  /** The knobs. Defaults to the header's settings, and the marks' number. */
  readonly knobs?: Readonly<Record<string, Knob>>;
  /** The most walls worth scattering, as a share. Defaults to 0.35. */
  readonly densest?: number;
}

// Misreadings

/** The true rules, with nothing left out, for a mutation to build on. */
export interface UsualRules<S extends object = State>
  extends Required<Rules<S> & ListedRules<S>> {
  /** A legal move's cost. It is a list only if the puzzle has several `costs`. */
  cost(from: S, move: string, to: S): number;
}

/** What a wrong program does differently. Whatever is left out, it gets right. */
export interface Mutation<S extends object = State> {
  /** Replaces some of the rules. Called for each search. */
  rules?(
    usual: UsualRules<S>,
    level: Level,
  ): Partial<UsualRules<S>>;
  /** Rule options to play by, in place of the user's. */
  readonly options?: object;
  /** The move letters that it tries. A new one needs `rules` too. */
  readonly moves?: string;
  /** Characters of the map that it reads as others. */
  readonly cells?: Readonly<Record<string, string>>;
  /** The parts of a level that it misreads; `undefined` if anything may happen. */
  map?(level: Level): MisreadParts | undefined;
  /** What its visited set keeps of a state; `undefined` for nothing. */
  key?(state: S, level: Level): unknown;
  /**
   * Its search, if not cheapest first. `breadth-first` queues by the number of
   * moves, whatever they cost. `first-found` and `depth-first` never return to a
   * state, and give the first win or the best. `backtracking` avoids only the
   * states on its current path, and `improving` returns to one at a lower cost.
   */
  readonly search?:
    | "breadth-first"
    | "first-found"
    | "depth-first"
    | "backtracking"
    | "improving";
  /** The only one of the puzzle's `costs` that it minimises. The rest may be anything. */
  readonly minimises?: string;
  /** Whether `rules` keeps something between moves, so that their order matters. */
  readonly ordered?: boolean;
  /** How many states it takes from its queue before it gives up. */
  readonly queue?: number;
  /** What it makes of the answer that it found. `null` is no solution. */
  answer?(moves: number | null, level: Level): number | null;
  /** What it makes of a whole file's answers. It may give fewer. */
  file?(answers: readonly (number | null)[]): (number | null)[];
  /** What it prints for no solution. */
  readonly noSolution?: string;
}

/** The parts of a level that a mutation may replace. Nothing checks them. */
export type MisreadParts = Partial<
  Pick<
    Level,
    "rows" | "cols" | "cells" | "start" | "goal" | "marks" | "settings"
  >
>;

/** A mutation with a number in it, which does less harm as the number grows. */
export interface Limit<S extends object = State> {
  /** The least and the greatest number to consider. */
  readonly range: readonly [number, number];
  /** A likely number, for tests to catch. */
  readonly usual: number;
  /** How near is near enough, as a share of the number. Defaults to 0. */
  readonly within?: number;
  /** The mutation with this number. */
  at(limit: number): Mutation<S>;
}

/** A way to get a puzzle wrong. */
export interface Misreading<S extends object = AnyState> extends Mutation<S> {
  /** A short name, in kebab case. It replaces a general misreading's. */
  readonly name: string;
  /** What a program with it believes, as a clause after "acts as if". */
  readonly belief: string;
  /** The statement's true rule, as a sentence. */
  readonly truth: string;
  /** Different ways to act on the one belief, each added to the rest of it. */
  readonly forms?: readonly Mutation<S>[];
  /** A number for the diagnosis to find. It replaces `{limit}` in the belief. */
  readonly limit?: Limit<S>;
  /** A judge file that it fails, where such maps are too rare to find. */
  readonly witness?: string;
}

// Puzzles

/** What `definePuzzle` takes. `Options` is the puzzle's rule options. */
export interface Definition<Options = object, S extends object = State> {
  /** Its name on the command line. */
  readonly name: string;
  /** Other names, such as a judge's id. */
  readonly aliases?: readonly string[];
  /** Its file format. Only the legend is required. */
  readonly format: Pick<Format, "legend"> & Partial<Format>;
  /** One capital letter for each move. Left out if the rules list the moves. */
  readonly moves?: string;
  /** The letters of the moves that cost nothing. */
  readonly freeMoves?: string;
  /** The names of several costs. Each decides only between ties in those before. */
  readonly costs?: readonly string[];
  /** Readings of a rule to choose from. */
  readonly options?: readonly RuleOption[];
  /** A level's rules. */
  rules(
    level: Level,
    options: Options,
  ): Rules<S, NewState<S>> | ListedRules<S, NewState<S>>;

  /** The judge's line for a level that cannot be won. Defaults to `-1`. */
  readonly noSolution?: string;
  /** The judge's line for a level that can. Defaults to the number alone. */
  answer?(
    moves: number,
    level: Level,
    path: string,
    costs: Readonly<Record<string, number>>,
  ): string;
  /** The moves in a program's answer, where `answer` does not print their names. */
  pathIn?(text: string, level: Level): string;
  /** Adds what the judge prints round either line, such as `Case 1: `. */
  caseOutput?(line: string, caseNumber: number): string;
  /** Its statement, for the help, the page and a problem package. */
  readonly about?: About<Options>;
  /** What the judge allows a program. */
  readonly judge?: JudgeLimits;
  /**
   * What moves on the board: the parts of a state that hold pieces, each with its kind.
   * A tile alone, or a function that lists a state's pieces, says only what to draw.
   */
  readonly pieces?:
    | Readonly<Record<string, Tile | PieceKind>>
    | ((level: Level, state: NoInfer<S>) => readonly Piece[]);
  /** SVG markup on a 24 × 24 square, for tiles that want their own look. */
  readonly art?: Readonly<Record<string, string>>;
  /** Hints for reports and pictures. */
  readonly insight?: Insight<Options, NoInfer<S>>;
  /** Kinds of map. Without them, maps are made from the legend. */
  readonly generator?: MapGenerator;
  /** Ways to get it wrong, beside those that every puzzle has. */
  readonly misreadings?: readonly Misreading[];

  /** The parts of a state that are lists of pieces whose order means nothing. */
  readonly interchangeable?: readonly string[];
  /**
   * What a search need remember of a state, where the cheapest way to that is as
   * good as any dearer one: the cell alone, say, if time only does harm.
   */
  visited?(state: NoInfer<S>): number | string;
  /**
   * The least that a win from a state can cost, or `Infinity` if there is none.
   * Giving it is a promise that it is never too high, so `solve` uses it.
   */
  lowerBound?(level: Level, options: Options): (state: NoInfer<S>) => number;
  /**
   * An easier puzzle, from which the engine makes a bound and finds dead states. "fewer
   * pieces" promises that the declared pieces only get in each other's way; add "moved
   * singly" if no move shifts two. Otherwise give easier rules, or a list of them.
   */
  readonly easier?:
    | "fewer pieces"
    | "fewer pieces, moved singly"
    | EasierPuzzle<Options, NoInfer<S>>["rules"];
  /** An estimate for `compare`'s searches. `solve` trusts only its `Infinity`. */
  heuristic?(level: Level, options: Options): (state: NoInfer<S>) => number;
  /** A level's way of searching from the win. */
  backwards?(level: Level, options: Options): Backwards<NoInfer<S>>;
  /** How many states a level could have, for `analyze`. */
  stateCount?(level: Level): number;
  /** A solver to use in place of the engine's search. */
  solve?(level: Level, options: Options & SolveOptions): Solution;
  /** Counts for `analyze`, where the engine's search would be too slow. */
  count?(level: Level, options: Options & SolveOptions): Counts;
  /**
   * Says that tests hold `solve` and `count` to the rules, so that a run need not
   * check them. A copy of the puzzle does not inherit it.
   */
  readonly verified?: boolean;
}

/** A definition that has been checked, with its defaults filled in. */
export interface Puzzle<Options = object>
  extends Omit<Definition<Options, AnyState>, "rules"> {
  /** Other names. */
  readonly aliases: readonly string[];
  /** Its file format. */
  readonly format: Format;
  /** Its move letters. Empty if the rules list the moves. */
  readonly moves: string;
  /** The letters of the moves that cost nothing. */
  readonly freeMoves: string;
  /** Its rule options. */
  readonly options: readonly RuleOption[];
  /** The value that each rule option has. */
  readonly chosen: Readonly<Record<string, unknown>>;
  /** The judge's line for a level that cannot be won. */
  readonly noSolution: string;
  /** A level's rules: `move` if the puzzle has letters, and `moves` if not. */
  rules(
    level: Level,
    options?: Options,
  ): Rules<AnyState> & ListedRules<AnyState>;
}
