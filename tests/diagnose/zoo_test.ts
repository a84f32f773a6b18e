import { assert, assertEquals } from "@std/assert";
import {
  findPuzzle,
  formatCases,
  InputError,
  type Level,
  parseLevel,
  solve,
} from "fewest";
import { check, huntFiles, shrink } from "fewest/testing";
import { diagnoseWith } from "../../solvers/diagnose/diagnose.ts";
import { MapPool } from "../../solvers/diagnose/pool.ts";
import { put } from "../oracles/games.ts";
import { BELIEFS } from "../zoo/beliefs.ts";
import { flawless, programOf, type Solver, zoo } from "../zoo/solvers.ts";

/** Few enough that a program taking half a second a file still gets to them. */
const FILES = 12;

function failsWith(solver: Solver) {
  return (levels: readonly Level[]) =>
    levels.some((level, i) =>
      solver(level, levels.slice(0, i)) !== solve(level).moves
    );
}

/** Every valid level one plain step away, found without the shrinker's code. */
function* oneStepSimpler(level: Level) {
  const { puzzle, settings: { period } } = level;
  const rows = level.toRows();
  const ends = [level.point(level.start), level.point(level.goal)];
  const floor = Object.keys(puzzle.format.legend)
    .find((cell) => puzzle.format.legend[cell] === "floor")!;
  const edits = period ? [{ rows, ends, period: period - 1 }] : [];
  rows.forEach((row, r) => {
    if (!ends.some(({ y }) => y === r + 1)) {
      const moved = ends.map(({ x, y }) => ({ x, y: y > r ? y - 1 : y }));
      edits.push({ rows: rows.toSpliced(r, 1), ends: moved, period });
    }
    [...row].forEach((cell, c) => {
      if (cell !== floor) {
        edits.push({ rows: put(rows, r, c, floor), ends, period });
      }
      if (r > 0 || ends.some(({ x }) => x === c + 1)) return;
      edits.push({
        rows: rows.map((row) => row.slice(0, c) + row.slice(c + 1)),
        ends: ends.map(({ x, y }) => ({ x: x > c ? x - 1 : x, y })),
        period,
      });
    });
  });
  for (
    const { rows, ends: [start, goal], period } of edits
  ) {
    try {
      const edited = parseLevel(puzzle, rows, {
        start,
        goal,
        ...period !== undefined && { period },
      });
      if (check(puzzle, formatCases([edited])).length === 0) yield edited;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

for (const [name, solvers] of Object.entries(zoo)) {
  const puzzle = findPuzzle(name)!;
  const made: Level[][] = [];
  const source = huntFiles(puzzle);
  const pool = new MapPool(puzzle);
  const files = function* (count: number) {
    for (let i = 0; i < count; i++) yield made[i] ??= source.next().value;
  };

  for (const [flaw, solver] of Object.entries(solvers)) {
    Deno.test(`${name}: catches, shrinks and diagnoses a solver that ${flaw}`, async () => {
      const fails = failsWith(solver);
      const file = files(FILES).find(fails)!;
      assert(file, "never caught");
      const small = await shrink(file, fails);
      assert(fails(small));
      assertEquals(check(puzzle, formatCases(small)), []);
      assertEquals(small.length, flaw.includes("reset") ? 2 : 1);
      small.forEach((level, i) => {
        for (const simpler of oneStepSimpler(level)) {
          assert(!fails(small.with(i, simpler)), formatCases([level, simpler]));
        }
      });
      const { fit, misreadings } = await diagnoseWith(
        pool,
        programOf(solver),
        small,
      );
      // A number may be given as a range, where no map fell between.
      assertEquals([fit, misreadings[0]?.belief.replace(/\d+ to /, "")], [
        "one",
        BELIEFS[name][flaw],
      ]);
    });
  }

  if (!flawless[name]) continue;
  Deno.test(`${name}: the zoo's model is right without its flaws`, () => {
    const small = files(5).map((file) =>
      file.filter(({ cells }) => cells.length < 200)
    );
    assert(!small.some(failsWith(flawless[name])));
  });
}
