/**
 * Fewest solves grid puzzles in the fewest moves: five from contests, or yours.
 * Imported, this module is the library. Run, it is the command line.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { solveSwipeBo } from "fewest";
 *
 * assertEquals(solveSwipeBo("SK.E", { path: true }), { moves: 1, path: "R" });
 * ```
 *
 * @module
 */

export * from "./solvers/core.ts";

// The command line loads the five's maps and misreadings only when it needs them. An
// importer always gets those, and never runs the command line or needs its packages.
if (import.meta.main) (await import("./cli/main.ts")).main(Deno.args);
else await import("./solvers/mod.ts");
