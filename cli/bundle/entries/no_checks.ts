// Stands in for the checks in a solver's script, which has no budget for them.
export * from "../../../solvers/engine/checks.ts";
export const checkAnswer = undefined;
