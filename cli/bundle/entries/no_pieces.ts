// Stands in for the checks of pieces in the script of a puzzle that declares none.
export * from "../../../solvers/format/piece_flaws.ts";
export const pieceFlaws = (): never[] => [];
