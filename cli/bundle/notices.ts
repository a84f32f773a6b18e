// The licences of packages that end up in a bundle ask for their notices to go along.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The npm build of Deno's standard library has no licence file of its own. */
const STD_LICENCE = `MIT License

Copyright 2018-2025 the Deno authors.

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.`;

/** The name and the folder of the package that a file belongs to. */
function packageOf(path: string): [name?: string, folder?: string] {
  const folder = dirname(path);
  if (folder === path) return [];
  const manifest = join(folder, "package.json");
  const name = existsSync(manifest) &&
    JSON.parse(readFileSync(manifest, "utf8")).name;
  return name ? [name, folder] : packageOf(folder);
}

/** The notice of each installed package that has one of these files. */
export function noticesFor(paths: readonly string[]): string {
  const notices = new Map<string, string>();
  for (const path of paths) {
    if (!/[\\/](node_modules|npm)[\\/]/.test(path)) continue;
    const [name = "fewest", folder = ""] = packageOf(path);
    if (name === "fewest" || notices.has(name)) continue;
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (file) {
      notices.set(name, readFileSync(join(folder, file), "utf8").trim());
    } else if (name === "deno-std") notices.set(name, STD_LICENCE);
  }
  return [...notices].sort().map(([name, text]) =>
    `This holds code from ${name}:\n\n${text}\n`
  ).join("\n");
}
