// Runs a notebook's cells with no kernel, which takes milliseconds and not seconds.
import * as heap from "@std/data-structures/binary-heap";
import * as library from "fewest/jupyter";
import * as helpers from "helpers";
import { type Bundle, DISPLAY } from "../../notebooks/display/bundle.ts";

export interface Cell {
  readonly isCode: boolean;
  readonly source: string;
  /** `map`, `definition`, `experiment`, `your-map`, `exercise` or `solution`, if any. */
  readonly tag?: string;
}

/** Gives a variable of a notebook that has been run. */
// deno-lint-ignore no-explicit-any
export type Variables = (name: string) => any;

/** What a run displayed, and the variables that it left. */
export interface Run {
  readonly outputs: readonly Bundle[];
  /** The text of all its outputs. */
  readonly text: string;
  readonly value: Variables;
}

const MODULES: Readonly<Record<string, object>> = {
  "@std/data-structures/binary-heap": heap,
  "fewest/jupyter": library,
  helpers,
};

export function cellsOf(name: string): Cell[] {
  const file = new URL(`../../notebooks/${name}.ipynb`, import.meta.url);
  type Stored = {
    cell_type: string;
    source: string[];
    metadata: { tags?: string[] };
  };
  return JSON.parse(Deno.readTextFileSync(file)).cells.map((cell: Stored) => ({
    isCode: cell.cell_type === "code",
    source: cell.source.join(""),
    tag: cell.metadata.tags?.[0],
  }));
}

/** Each cell is a block within the last, so it may declare a name again. */
function scriptOf(sources: readonly string[]): string {
  const blocks = sources.map((source) =>
    source.replace(/^import (\{[^}]*\}) from (".*");/gm, "const $1 = load($2);")
  );
  return `return (async () => {\n${blocks.join("\n{\n")}\n` +
    `return (name) => eval(name);\n${"}".repeat(blocks.length)})();`;
}

function load(specifier: string): object {
  return new Proxy({ ...MODULES[specifier] }, {
    get(module, name: string): unknown {
      if (name in module) return Reflect.get(module, name);
      throw new SyntaxError(`${specifier} does not export ${name}`);
    },
  });
}

export async function runCells(sources: readonly string[]): Promise<Run> {
  const outputs: Bundle[] = [];
  const display = (item: Record<symbol, () => Bundle>): void => {
    outputs.push(item[DISPLAY]());
  };
  const { setTimeout } = globalThis;
  Object.assign(Deno, { jupyter: { display } });
  // There is no kernel for `show` to wait for.
  Object.assign(globalThis, { setTimeout: queueMicrotask });
  try {
    const value = await new Function("load", scriptOf(sources))(load);
    const text = outputs.map((output) => output["text/plain"]).join("\n");
    return { outputs, text, value };
  } finally {
    Object.assign(globalThis, { setTimeout });
  }
}
