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

// Static, since a dynamic import has Deno walk every module a second time.
import { main } from "./cli/main.ts";

export * from "./solvers/core.ts";

// A judge's call starts sooner without the five's maps and misreadings, so the command
// line loads those only when it needs them. An importer always gets them.
if (import.meta.main) main(Deno.args);
else await import("./solvers/mod.ts");
