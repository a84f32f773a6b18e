// Stands in for the tables in the script of a puzzle that has no `easier`.
export * from "../../../solvers/engine/bounds.ts";
export const Bounds = undefined;
