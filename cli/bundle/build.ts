// The one bundler: for the page, a judge's scripts, the npm package and the single
// file. It is esbuild, told where Fewest's names lead.
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../command.ts";
import { noticesFor } from "./notices.ts";

/**
 * The part of esbuild that we use. Its own types would put it in the lock file,
 * and Deno downloads all that is there on the first run.
 */
interface Esbuild {
  build(options: object): Promise<{
    outputFiles: { path: string; text: string }[];
    metafile: { outputs: Record<string, { inputs: Inputs }> };
  }>;
}

type Inputs = Record<string, { bytesInOutput: number }>;

/** An import that esbuild has met. */
type Import = Record<"path" | "importer" | "resolveDir", string>;

interface Hooks {
  onResolve(which: { filter: RegExp }, answer: (met: Import) => unknown): void;
}

interface Message {
  readonly text: string;
  readonly location: { file: string; line: number } | null;
}

/** What a runtime brings: esbuild, and the file URL of a package or a mapped name. */
export interface Toolchain {
  readonly esbuild: Esbuild;
  resolve(specifier: string): Promise<string | undefined> | string | undefined;
}

/** What to bundle. It is plain data, since Deno hands it to a child process. */
export interface BundleRequest {
  readonly target: keyof typeof TARGETS;
  /** The URL of the folder that holds mod.ts. Paths below are from there. */
  readonly root: string;
  /** The entry: its source or, by the names of their outputs, its files. */
  readonly entry: string | Readonly<Record<string, string>>;
  /** Files that take the place of others. Such a file can still import the original. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Expressions that take the place of global names. */
  readonly define?: Readonly<Record<string, string>>;
}

export interface Bundle {
  /** Each output's text, by its file name. */
  readonly files: Readonly<Record<string, string>>;
  /** The notices that the licences of others' code in it ask for. */
  readonly notices: string;
}

const TARGETS = {
  /** Phones and browsers from the end of 2022. */
  browser: {
    platform: "browser",
    target: ["chrome110", "firefox115", "safari16"],
    format: "iife",
    minify: true,
  },
  judge: { platform: "node", target: "node12", format: "iife", minify: true },
  library: { platform: "node", target: "node20", format: "esm" },
};

export async function build(
  { esbuild, resolve }: Toolchain,
  request: BundleRequest,
): Promise<Bundle> {
  const { target, entry, define } = request;
  const root = fileURLToPath(request.root);
  // mod.ts is the library and the command line, and a bundle names which it wants.
  const aliases = new Map(
    Object.entries({ "mod.ts": "solvers/mod.ts", ...request.aliases })
      .map(([path, other]) => [join(root, path), join(root, other)]),
  );
  const library = [join(root, "solvers/"), join(root, "render/")];
  const locate = async (met: Import): Promise<object | undefined> => {
    const { path: name, importer, resolveDir } = met;
    const isRelative = name.startsWith(".");
    const url = /^(\.|file:)/.test(name) ? name : await resolve(name);
    if (!isRelative && !url?.startsWith("file:")) return;
    const named = isRelative ? join(resolveDir, name) : fileURLToPath(url!);
    const isReplacement = [...aliases.values()].includes(importer);
    const path = !isReplacement && aliases.get(named) || named;
    // Importing the library does nothing, so the puzzles that are not used can go.
    const isLibrary = library.some((folder) => path.startsWith(folder));
    if (isLibrary) return { path, sideEffects: false };
    return isRelative && path === named ? undefined : { path };
  };
  const setup = (on: Hooks): void => on.onResolve({ filter: /./ }, locate);
  try {
    const { outputFiles, metafile } = await esbuild.build({
      ...TARGETS[target],
      ...typeof entry === "string"
        ? { stdin: { contents: entry, loader: "ts", resolveDir: root } }
        : { entryPoints: entry, splitting: target === "library" },
      absWorkingDir: root,
      outdir: "bundle",
      define: { "import.meta.main": "false", ...define },
      plugins: [{ name: "fewest", setup }],
      bundle: true,
      metafile: true,
      write: false,
      jsx: "automatic",
      jsxImportSource: "preact",
      legalComments: "none",
      logLevel: "silent",
      // So that no tsconfig.json near the user's module changes its meaning.
      tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
    });
    const used = Object.values(metafile.outputs).flatMap(({ inputs }) =>
      Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0)
    );
    const files = outputFiles.map(({ path, text }) => [basename(path), text]);
    const notices = noticesFor(used.map((path) => join(root, path)));
    return { files: Object.fromEntries(files), notices };
  } catch (error) {
    const [first] = (error as { errors?: Message[] }).errors ?? [];
    if (!first) throw error;
    const { text, location } = first;
    const place = location ? `${location.file}:${location.line}: ` : "";
    throw new UsageError(`cannot make one script: ${place}${text}`);
  }
}
