// Puts an error into words: its place and its cause, and never a stack.
import { levenshteinDistance } from "@std/text/levenshtein-distance";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { StateBudgetError } from "../solvers/engine/search.ts";
import { printable } from "../solvers/engine/text.ts";
import { InputError } from "../solvers/format/problems.ts";
import { GenerateError } from "../solvers/generate/draw.ts";
import { PlacedError, UnknownWordError, UsageError } from "./command.ts";
import { ROOT } from "./module.ts";
import { PermissionError, system } from "./runtime/system.ts";
import type { Permission } from "./runtime/types.ts";

/** In a built copy this file holds other code of ours too. */
const SELF = fileURLToPath(import.meta.url);

/** These errors have messages that say all that a user needs. */
const FOR_THE_USER = [UsageError, InputError, StateBudgetError, GenerateError];

const OWN_CODE = /^(cli|lib|render|solvers|web)\/|^mod\.ts/;
const LIBRARY_CODE = /\/(node_modules|npm\/[^/]+\.[^/]+)\//;
/** A file and a line, as stacks and Deno's messages write them. */
const POSITION =
  /(file:\/\/\S+?|(?<=at |\()(?:\w:\\|\/)[^:()\n]+):(\d+)(?::\d+|$)/gm;
const PERMISSIONS: readonly Permission[] = ["read", "write", "run", "env"];

/**
 * `needs` is every permission that the command needs, so that one more try is enough.
 * `module` is the user's puzzle, which is named if the error gives no better place.
 */
export function describeFailure(
  error: unknown,
  needs: readonly Permission[],
  module?: string,
): string {
  let [places, cause] = ["", error];
  for (; cause instanceof PlacedError; cause = cause.cause) {
    places += `${cause.message}: `;
  }
  if (cause instanceof PermissionError) return missingFlags(cause, needs);
  if (cause instanceof UnknownWordError) return withSuggestion(cause);
  if (FOR_THE_USER.some((kind) => cause instanceof kind)) {
    return places + (cause as Error).message;
  }
  const frame = userFrame(cause);
  if (frame) return `${places}${frame}: ${oneLine(cause)}`;
  return (module ? `${printable(module)}: ` : "") + places + oneLine(cause);
}

function missingFlags(
  { message, needed }: PermissionError,
  others: readonly Permission[],
): string {
  const all = PERMISSIONS.filter((name) =>
    needed.includes(name) || others.includes(name) || system.permits(name)
  );
  const flags = needed.map((name) => `--allow-${name}`).join(" and ");
  return `${message} needs ${flags}; use "${system.launcher(all).join(" ")} …"`;
}

function withSuggestion(error: UnknownWordError): string {
  const { message, typed, known, advice } = error;
  const word = typed.toLowerCase().slice(0, 40);
  const distances = known.map((name) => {
    const isPart = word.length >= 4 && name.includes(word);
    return Math.min(levenshteinDistance(word, name), isPart ? 2 : Infinity);
  });
  const least = Math.min(...distances);
  const isNear = least <= Math.max(2, word.length / 3);
  const best = isNear && known[distances.indexOf(least)];
  const fix = best ? `did you mean "${best}"?` : advice;
  return fix ? `${message}; ${fix}` : message;
}

/** An error on one line, less any position and excerpt that Deno has added. */
function oneLine(error: unknown): string {
  const plain = stripVTControlCharacters(String(error));
  const [text] = plain.split(/\s+at file:|\n *\|?\n/);
  const line = text.replace(/\s*\n\s*/g, " ");
  return printable(line.replace(/^TypeError: (?=SyntaxError)/, ""));
}

/** The innermost place in the user's own code that the error came through. */
function userFrame(error: unknown): string | undefined {
  const stack = error instanceof Error ? error.stack ?? "" : "";
  // Code that the engine generates names the file that made it.
  const frames = stack.replace(/.*\beval at .*/g, "");
  for (const [, file, line] of frames.matchAll(POSITION)) {
    const path = file.startsWith("file:") ? fileURLToPath(file) : file;
    const inRoot = relative(fileURLToPath(ROOT), path).replaceAll("\\", "/");
    const isOurs = OWN_CODE.test(inRoot) || path === SELF;
    if (isOurs || LIBRARY_CODE.test(file)) continue;
    const near = relative(".", path);
    return `${printable(near.startsWith("..") ? path : near)}:${line}`;
  }
}
