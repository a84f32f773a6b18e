// Deno's toolchain for the bundler. Run as a program, it reads a request on stdin,
// and prints its bundle or else what went wrong.
import { toJson } from "@std/streams/to-json";
import manifest from "../../../package.json" with { type: "json" };
import { build, type Toolchain } from "../../bundle/build.ts";
import { UNUSABLE } from "../../command.ts";
import { print, printAside } from "../../output.ts";

const ON_DEMAND: Readonly<Record<string, string>> =
  manifest.optionalDependencies;

/** A name with its version, if it is of a package that is fetched on first use. */
function pinned(specifier: string): string {
  const [name, ...path] = specifier.split("/");
  return Object.hasOwn(ON_DEMAND, name)
    ? [`npm:${name}@${ON_DEMAND[name]}`, ...path].join("/")
    : specifier;
}

async function resolve(specifier: string): Promise<string | undefined> {
  const located = (): string | undefined => {
    try {
      return import.meta.resolve(pinned(specifier));
    } catch {
      // It is not in the import map, so esbuild looks for it as Node would.
    }
  };
  // A package has no file until it has been fetched.
  if (located()?.startsWith("npm:")) await import(pinned(specifier));
  return located();
}

/** Only a process that is run with --no-lock may ask, or esbuild would join the lock. */
export async function toolchain(): Promise<Toolchain> {
  const esbuild = await import(pinned("esbuild")).catch(({ message }) => {
    throw new Error(`cannot fetch esbuild, the bundler, from npm: ${message}`);
  });
  return { esbuild, resolve };
}

if (import.meta.main) {
  try {
    const request = await toJson(Deno.stdin.readable);
    print(JSON.stringify(await build(await toolchain(), request)));
    Deno.exit();
  } catch (error) {
    printAside((error as Error).message);
    Deno.exit(UNUSABLE);
  }
}
