import { HARD_MAPS } from "./hard_maps.ts";
import { fewest, type Part } from "./part.ts";
import type { Lap } from "./track.ts";

/** `check` exits with 1, since these maps are larger than their statements allow. */
const RESULT_STATUSES: readonly number[] = [0, 1];

/** By column: the arguments, given the puzzle's name. */
const COMMANDS: Readonly<Record<string, (puzzle: string) => string[]>> = {
  solve: (puzzle) => [puzzle],
  "--path": (puzzle) => [puzzle, "--path"],
  check: (puzzle) => ["check", puzzle],
  analyze: (puzzle) => ["analyze", puzzle],
  show: (puzzle) => ["show", puzzle],
  svg: (puzzle) => ["show", puzzle, "--format", "svg"],
  html: (puzzle) => ["show", puzzle, "--format", "html"],
};

function describe({ ms, megabytes, status, stdout }: Lap): string {
  const note = RESULT_STATUSES.includes(status)
    ? ""
    : stdout.includes("? unsolved")
    ? " †"
    : " failed";
  return `${(ms / 1000).toFixed(1)} / ${megabytes.toFixed(0)}${note}`;
}

export const hard: Part = {
  title: "Hard maps",
  caption: "Seconds / peak megabytes for one run on " +
    "[maps that are built to be costly](../tools/bench/hard_maps.ts), most of them at " +
    "[the limits](input.md#limits). A dagger marks a search that passed its budget.",
  *rows({ track, puzzles }) {
    yield ["Puzzle", "Map", ...Object.keys(COMMANDS)];
    for (const { name } of puzzles) {
      for (const [map, make] of Object.entries(HARD_MAPS[name])) {
        const file = track.file("hard.in", make());
        const laps = Object.values(COMMANDS).map((args) =>
          track.lap(fewest(file, ...args(name)))
        );
        yield [name, map, ...laps.map(describe)];
      }
    }
  },
};
