/**
 * Builds the npm package's files. dist/npm/ is laid out as the checkout is, with
 * lib/, types/ and vendor/ added, because `play` and `submission` bundle from source.
 */
import { cpSync, rmSync } from "node:fs";
import { writeFile } from "../../cli/runtime/files.ts";
import { writeDeclarations } from "./declarations.ts";
import { buildLibrary, ENTRY_POINTS, ROOT } from "./library.ts";
import config from "../../deno.json" with { type: "json" };

const FOLDER = `${ROOT}dist/npm/`;
const SOURCES = ["mod.ts", "cli", "examples", "render", "solvers", "web"];

function write(path: string, text: string): void {
  writeFile(FOLDER + path, text);
}

/** `fewest/render` becomes lib/render.js. */
function stemOf(name: string): string {
  return name.replace("fewest/", "");
}

/** In one build, so that the command and the entry points share one engine. */
async function writeLibrary(): Promise<void> {
  const entries: Record<string, string> = {
    command: "cli/runtime/node/command.ts",
    worker: "cli/worker.ts",
  };
  for (const name in ENTRY_POINTS) entries[stemOf(name)] = ENTRY_POINTS[name];
  const fileOf = (name: string): string => `${stemOf(name)}.js`;
  const bundler = "cli/runtime/node/bundler.ts";
  const { files, notices } = await buildLibrary(entries, fileOf, bundler);
  for (const [name, text] of Object.entries(files)) write(`lib/${name}`, text);
  write("THIRD_PARTY_NOTICES", notices);
}

/** Each package that the sources import becomes one file, beside its licence. */
async function writeSources(): Promise<void> {
  for (const path of SOURCES) {
    cpSync(ROOT + path, FOLDER + path, { recursive: true });
  }
  const imports: Record<string, string> = { ...config.imports };
  for (const [name, target] of Object.entries(imports)) {
    const [, owner] = /^npm:([^@]+)/.exec(target) ?? [];
    if (!owner) continue;
    imports[name] = `./vendor/${owner}/${name.replace(/\W/g, "_")}.js`;
    const { files, notices } = await buildLibrary(
      `import * as all from "${name}"; export * from "${name}"; export default Reflect.get(all, "default");`,
    );
    write(imports[name], Object.values(files)[0]);
    const manifest = { name: owner, type: "module" };
    write(`vendor/${owner}/package.json`, JSON.stringify(manifest));
    write(`vendor/${owner}/LICENSE`, notices);
  }
  write("deno.json", JSON.stringify({ imports }));
}

rmSync(FOLDER, { recursive: true, force: true });
await writeLibrary();
await writeSources();
await writeDeclarations(`${FOLDER}types`);
// Not at the root, where it would make every script in a clone an ES module.
write("package.json", '{ "type": "module" }\n');
Deno.exit();
