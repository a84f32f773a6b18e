// An event is a short description of one move, such as "passes a key, then wins",
// made from the rules alone. This finds a small map on which each event matters.
import { type StateGraph, UNEXPLORED } from "../analysis/graph.ts";
import { firstCost, plus } from "../engine/cost.ts";
import { fieldOf, settingFields, sideLimits } from "../engine/legend.ts";
import { Random } from "../engine/random.ts";
import { EFFORT, WIN } from "../engine/search.ts";
import type { Transition } from "../engine/space.ts";
import type { Level, Puzzle } from "../engine/types.ts";
import { MapSketch } from "../format/sketch.ts";
import { Budget } from "../generate/budget.ts";
import { neighbourOf, validLevel } from "../generate/mutate.ts";
import { firstTimeFilter, MapSource } from "./maps.ts";

/** A move that is tried from a node. `next` is a node, `WIN` or `UNEXPLORED`. */
interface Step {
  readonly source: number;
  readonly next: number;
  readonly made: Transition;
}

/** By node, the first and the last move that reach it at its least cost. */
type Arrivals = Map<number, Step[]>;

/** A map with more states than this is too large to name its events. */
const EVENT_STATES = EFFORT.tiny / 50;
/** An event does not tell apart numbers of this size or more. */
const MANY = 12;
/** Tiles that are named for a direction differ only in which way they face. */
const SIGNS: ReadonlySet<string> = new Set(["up", "down", "left", "right"]);

function tileAt(level: Level, cell: number): string {
  return level.puzzle.format.legend[level.at(cell)];
}

/** The kinds of tile among these cells, in the order first met. */
function kindsOf(level: Level, cells: readonly number[]): string {
  const kinds = cells
    .map((at) => at === level.goal ? "goal" : tileAt(level, at))
    .filter((tile) => tile !== "floor" && tile !== "start")
    .map((tile) => SIGNS.has(tile) ? "sign" : tile);
  return [...new Set(kinds)].join(" ");
}

function outcomeOf({ next, made: { from, to, reason } }: Step): string {
  if (reason) return reason.replace(/\d+/g, "");
  const changed = Object.keys(to)
    .filter((part) => part !== "cell" && `${to[part]}` !== `${from[part]}`);
  return [next === WIN ? "wins" : "", ...changed].join(" ");
}

function edgesAt(level: Level, cell: number): string {
  return [0, 1, 2, 3].filter((way) => level.neighbour(cell, way) < 0).join("");
}

/**
 * The rows and columns from a cell to the goal, if it is so near that a misread rule
 * may count a win.
 */
function goalFrom(level: Level, cell: number): unknown {
  const apart = gapBetween(level, level.goal, cell).sort();
  return level.goal >= 0 && apart[0] + apart[1] <= 2 && apart;
}

function gapBetween(level: Level, a: number, b: number): number[] {
  const [from, to] = [level.point(a), level.point(b)];
  return [Math.abs(from.x - to.x), Math.abs(from.y - to.y)];
}

/** A part of the state, as one of a few values. */
function valueOf(level: Level, { made }: Step, part: string): unknown {
  const { from } = made;
  const value = from[part];
  if (typeof value === "object") return value?.length;
  if (typeof value !== "number") return value;
  if (!level.marks.includes(value)) return Math.min(value, MANY);
  // A mark that the state remembers may act on a player who stays in place.
  const apart = gapBetween(level, value, from.cell);
  return made.route.length === 0 && Math.max(...apart) <= MANY / 2 && apart;
}

/** The events of one move: descriptions of it, of which the first is the coarsest. */
function describeMove(level: Level, step: Step): string[] {
  const { from, move: letter, route } = step.made;
  const outcome = outcomeOf(step);
  if (from.cell === undefined) return [outcome, `${letter}: ${outcome}`];
  const end = route.at(-1) ?? from.cell;
  const course = `${kindsOf(level, route)}: ${outcome}`;
  const again = route.filter((cell, i) => route.indexOf(cell) < i);
  const edges = route.slice(1).map((cell, i) => `${route[i]} ${cell}`);
  const retraces = new Set(edges).size < edges.length;
  const length = Math.min(route.length, 2);
  const laps = Math.floor(route.length / level.cells.length);
  const views = [
    course,
    `${course}, again ${again.length > 0 && kindsOf(level, again)} ${retraces}`,
    `${outcome}, ${goalFrom(level, end)} from the goal`,
    `from ${tileAt(level, from.cell)} ${route.includes(level.start)} ${course}`,
    `${letter} ${length} to ${tileAt(level, end)}: ${outcome}`,
    `to edge ${edgesAt(level, end)}: ${outcome}`,
    `${Math.min(laps, 3)} times the map: ${outcome}`,
  ];
  for (const part in from) {
    if (part === "cell") continue;
    const value = valueOf(level, step, part);
    const move = typeof value === "string" ? letter : "";
    views.push(`${part} ${value} ${move}: ${outcome}`);
    const mark = level.marks.indexOf(from[part] as number);
    if (mark >= 0 && step.next === WIN) views.push(`${part} is mark ${mark}`);
  }
  return views;
}

/** Every move that is tried before the win, and how each node is reached. */
function explore(graph: StateGraph): [Step[], Arrivals] {
  const { space, best } = graph;
  const { moves: letters } = space.level.puzzle;
  const arrivals = new Map<number, Step[]>([[0, []]]);
  const steps: Step[] = [];
  for (let source = 0; source < graph.size; source++) {
    const from = graph.stateOf(source);
    const moves = letters || space.moves(from).map(({ letter }) => letter);
    for (const name of moves) {
      const made = space.play(from, name);
      const next = made.reason ? UNEXPLORED : graph.nodeOf(made.to);
      const step = { source, next, made };
      steps.push(step);
      const paid = plus(graph.costOf(source), made.cost);
      if (next === UNEXPLORED) continue;
      if (paid !== (next === WIN ? best : graph.costOf(next))) continue;
      const known = arrivals.get(next);
      if (!known) arrivals.set(next, [step, step]);
      else if (made.cost > 0) known[1] = step;
    }
  }
  return [steps, arrivals];
}

/** The events of the first or the last of the shortest paths. */
function alongPath(level: Level, ways: Arrivals, which: 0 | 1): Set<string> {
  const names = new Set<string>();
  const stops: number[] = [];
  let later = "";
  let step = ways.get(WIN)?.[which];
  for (; step; step = ways.get(step.source)![which]) {
    const views = describeMove(level, step);
    for (const view of views) names.add(`needs ${view}`);
    names.add(`needs ${views[0]} then ${later}`);
    later = views[0];
    stops.push(step.made.from.cell);
    const times = stops.filter((cell) => cell === stops.at(-1)).length;
    names.add(`needs one cell ${Math.min(times, MANY / 2)} times`);
  }
  return names;
}

/**
 * A move matters if the shortest paths need it, or if it comes early enough to
 * tempt a program that gets it wrong. `undefined` if there are too many states.
 */
function eventsOf(level: Level, budget: Budget): Set<string> | undefined {
  const graph = new Budget().graphOf(level, EVENT_STATES);
  if (!graph) return void budget.spend(WORK.abandonedMap);
  const [steps, arrivals] = explore(graph);
  budget.spend(WORK.move * steps.length);
  const answer = firstCost(level.puzzle, graph.best ?? Infinity);
  const first = alongPath(level, arrivals, 0);
  const last = alongPath(level, arrivals, 1);
  const names = new Set([...first].filter((name) => last.has(name)));
  for (const step of steps) {
    const paid = firstCost(level.puzzle, graph.costOf(step.source));
    if (paid + 1 >= answer) continue;
    for (const view of describeMove(level, step)) names.add(view);
  }
  const { rows, cols, marks, settings, start, goal } = level;
  const facts = {
    ...settings,
    marks: marks.length,
    shape: [Math.min(rows, 3), Math.min(cols, 3), Math.sign(rows - cols)],
    ends: [tileAt(level, start), tileAt(level, goal)],
    goal: edgesAt(level, goal),
    winding: Math.floor(2 * answer / level.cells.length),
    answer,
  };
  for (const [fact, value] of Object.entries(facts)) {
    const few = typeof value === "number" ? Math.min(value, MANY) : value;
    names.add(`${fact} is ${few}, ${answer < Infinity}`);
  }
  return names;
}

/** Every map of a size is tried if there are at most this many. */
const MOST_FILLINGS = 1000;

/** Every map of the smallest sizes, at the least settings. */
function* tiniest(puzzle: Puzzle): Generator<Level> {
  const { legend } = puzzle.format;
  const codes = Object.keys(legend).map((cell) => cell.charCodeAt(0));
  const [fewestRows, fewestCols] = sideLimits(puzzle.format).least;
  const fits = (size: number): boolean =>
    Math.max(2, codes.length) ** size <= MOST_FILLINGS;
  for (let rows = fewestRows || 1; fits(rows); rows++) {
    for (let cols = fewestCols || 1; fits(rows * cols); cols++) {
      for (let way = 0; way < codes.length ** (rows * cols); way++) {
        const sketch = new MapSketch(puzzle, rows, cols);
        const digit = (at: number): number =>
          Math.floor(way / codes.length ** at) % codes.length;
        sketch.cells.set(sketch.cells.map((_, at) => codes[digit(at)]));
        for (const { name, limits } of settingFields(puzzle.format)) {
          sketch.settings[name] = limits[0];
        }
        if (fieldOf(puzzle.format, "startX")) sketch.start = 0;
        if (fieldOf(puzzle.format, "goalX")) sketch.goal = rows * cols - 1;
        const level = validLevel(sketch);
        if (level) yield level;
      }
    }
  }
}

/** The smallest map known to show an event, and how many maps have shown it. */
interface Sighting {
  readonly name: string;
  level: Level;
  /** All the events of that map. */
  names: ReadonlySet<string>;
  times: number;
}

/** What each step costs, counted as the states that a search visits in that time. */
const WORK = { map: 120, move: 10, abandonedMap: 1000 };
/** Edits start from this many random maps in each round, and stay this small. */
const STARTING_MAPS = 60;
const MOST_CELLS = 100;
/** Of this many events chosen at random, the one seen least has its map edited. */
const CONTENDERS = 6;

/**
 * Looks for a small map for every event: first among all the tiniest maps, and
 * then by editing the maps whose events have been seen least. Each round yields a
 * few maps that show all its new events, the rarest first. The first round is the
 * same for every seed, and later ones use `later`.
 */
export function* eventMaps(later: MapSource): Generator<Level[], never> {
  const { puzzle, budget: whole } = later;
  const sightings = new Map<string, Sighting>();
  const found: Sighting[] = [];
  const reported = new Set<string>();
  const isNew = firstTimeFilter();
  const byRarity = (a: Sighting, b: Sighting): number => a.times - b.times;
  const note = (level: Level | undefined): void => {
    whole.spend(WORK.map);
    if (!level || !isNew(level)) return;
    if (level.cells.length > MOST_CELLS && found.length > 0) return;
    const names = eventsOf(level, whole) ?? new Set();
    for (const name of names) {
      const known = sightings.get(name) ?? { name, level, names, times: 0 };
      sightings.set(name, known);
      if (known.times++ === 0) found.push(known);
      if (level.cells.length >= known.level.cells.length) continue;
      Object.assign(known, { level, names });
    }
  };
  // A format with a reader of its own may need data that no map supplies.
  for (const level of puzzle.format.read ? [] : tiniest(puzzle)) {
    if (!whole.isSpent) note(level);
  }
  for (let random = new Random(0);; random = later.random) {
    const budget = whole.part(EFFORT.medium);
    const source = new MapSource(puzzle, random, budget);
    for (let tries = 0; !budget.isSpent; tries++) {
      if (tries < STARTING_MAPS || found.length === 0 || random.chance(0.01)) {
        note(source.drawMany(1, [2, 7])[0]);
        continue;
      }
      const contenders = [...Array(CONTENDERS)].map(() => random.pick(found));
      note(neighbourOf(contenders.sort(byRarity)[0].level, random));
    }
    yield found.toSorted(byRarity).flatMap(({ name, level, names }) => {
      if (reported.has(name)) return [];
      for (const shown of names) reported.add(shown);
      return level;
    });
  }
}
