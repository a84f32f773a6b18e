// Module hooks for a user's puzzle. They work in this thread or in Node's own,
// so they hold on to no result of the next hook, which may be a promise.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** `files` has each of our entry points by its name, as a URL from `base`. */
let files, base;

export function initialize(library) {
  ({ files, base } = library);
}

export function resolve(specifier, context, next) {
  if (!Object.hasOwn(files, specifier)) return next(specifier, context);
  return { url: new URL(files[specifier], base).href, shortCircuit: true };
}

export function load(url, context, next) {
  const [, language, explain] = /^file:.*\.m?([jt]s)(\?explain)?$/.exec(url) ??
    [];
  // An installed package's JavaScript is Node's to load, but our examples are TypeScript.
  const isInstalled = language === "js" && url.includes("/node_modules/");
  if (!language || isInstalled || globalThis.Deno) {
    return next(url, context);
  }
  const path = fileURLToPath(url);
  const text = readFileSync(path, "utf8");
  // So a puzzle needs no package.json to say that it is a module.
  if (!/^\s*(import|export)\b/m.test(text)) return next(url, context);
  const source = language === "ts" || explain ? compile(text, path) : text;
  return { format: "module", source, shortCircuit: true };
}

function compile(text, path) {
  let esbuild;
  try {
    esbuild = createRequire(base)("esbuild");
  } catch {
    throw new Error("TypeScript needs Deno, or the package esbuild");
  }
  try {
    return esbuild.transformSync(text, {
      loader: /ts$/.test(path) ? "ts" : "js",
      target: "node20",
      sourcefile: path,
      sourcemap: "inline",
    }).code;
  } catch ({ errors: [{ text, location }] }) {
    const error = new SyntaxError(text);
    error.stack = `${error}\n    at ${path}:${location.line}:1`;
    throw error;
  }
}
