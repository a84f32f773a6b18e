// Stands in for the shared search in the script of a puzzle whose tuned solver is verified.
export * from "../../../solvers/engine/search.ts";
export const withSearch = undefined;
