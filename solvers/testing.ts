/**
 * Makes, checks and shrinks judge files. Nothing here touches the system.
 *
 * @module
 */
export { GenerateError } from "./core/generation/make_level.ts";
export {
  type Fails,
  shrink,
  type ShrinkOptions,
} from "./core/generation/shrink.ts";
export { check } from "./core/input/check.ts";
export {
  familiesOf,
  generate,
  generateMany,
  type GenerateOptions,
  stressFiles,
} from "./generate.ts";
