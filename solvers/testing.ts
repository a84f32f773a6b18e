/**
 * Makes, checks and shrinks judge files. Nothing here touches the system.
 *
 * @module
 */
export { check } from "./format/check.ts";
export { GenerateError, type GenerateOptions } from "./generate/draw.ts";
export {
  familiesOf,
  generate,
  generateMany,
  type PackOptions,
  risingPack,
} from "./generate/generate.ts";
export { type Fails, shrink, type ShrinkOptions } from "./generate/shrink.ts";
export { misreadingsOf, type MisreadingText } from "./diagnose/catalogue.ts";
export { diagnose, type DiagnoseOptions } from "./diagnose/diagnose.ts";
export type { Program } from "./diagnose/evidence.ts";
export type { Diagnosis, Example } from "./diagnose/verdict.ts";
export {
  type ContestTest,
  contestTests,
  huntFiles,
  type HuntOptions,
} from "./diagnose/test_files.ts";
