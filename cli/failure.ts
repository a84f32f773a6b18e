import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { StateBudgetError } from "../solvers/core/budget.ts";
import { InputError } from "../solvers/core/format/input_error.ts";
import { GenerateError } from "../solvers/core/testing/make_level.ts";
import { printable } from "../solvers/core/words.ts";
import { PlacedError, UsageError } from "./command.ts";
import { system } from "./runtime/system.ts";

/** In a built copy this file holds other code of ours too. */
const SELF = fileURLToPath(import.meta.url);
const ROOT = join(SELF, "../..");
const OWN_CODE = /^(cli|lib|render|solvers)\/|^mod\.ts/;
const LIBRARY_CODE = /\/(node_modules|deno-std)\//;
/** A file and a line, as stacks and Deno's messages write them. */
const POSITION =
  /(file:\/\/\S+?|(?<=at |\()(?:\w:\\|\/)[^:()\n]+):(\d+)(?::\d+|$)/gm;

/** Whether its message was written for the user, and says all there is to say. */
function isWorded(error: unknown): error is Error {
  return [UsageError, InputError, StateBudgetError, GenerateError]
    .some((kind) => error instanceof kind);
}

/** An error in words: its place and its cause, and never a stack. */
export function describeFailure(error: unknown): string {
  if (error instanceof PlacedError) {
    return `${error.message}: ${describeFailure(error.cause)}`;
  }
  if (isWorded(error)) return error.message;
  const frame = userFrame(error);
  if (frame) return `${frame}: ${gist(error)}`;
  // An old runtime can still solve, so it is blamed only for what fails.
  return system.shortfall() ?? gist(error);
}

/** Has an error name the user's module, if it gives no better place. */
export function blaming(path: string, error: unknown): unknown {
  let cause = error;
  while (cause instanceof PlacedError) cause = cause.cause;
  if (isWorded(cause) || userFrame(cause)) return error;
  return new PlacedError(printable(path), { cause: error });
}

/** An error on one line, less any position and excerpt that Deno has added. */
function gist(error: unknown): string {
  const [text] = stripVTControlCharacters(String(error)).split(
    /\s+at file:|\n *\|?\n/,
  );
  const line = text.replace(/\s*\n\s*/g, " ");
  return printable(line.replace(/^TypeError: (?=SyntaxError)/, ""));
}

/** The innermost place in the user's own code that the error came through. */
function userFrame(error: unknown): string | undefined {
  const stack = error instanceof Error ? error.stack ?? "" : "";
  for (const [, file, line] of stack.matchAll(POSITION)) {
    const path = file.startsWith("file:") ? fileURLToPath(file) : file;
    const inRoot = relative(ROOT, path).replaceAll("\\", "/");
    const isOurs = OWN_CODE.test(inRoot) || path === SELF;
    if (isOurs || LIBRARY_CODE.test(file)) continue;
    const near = relative(".", path);
    return `${printable(near.startsWith("..") ? path : near)}:${line}`;
  }
}
