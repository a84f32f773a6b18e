import { ENTRY_POINTS, ROOT } from "./library.ts";

const TYPESCRIPT = "npm:typescript@5.9.3";

/** Writes a .d.ts file for each module that the entry points reach. */
export async function writeDeclarations(folder: string): Promise<void> {
  const { default: ts } = await import(`${TYPESCRIPT}`);
  const entries = Object.values(ENTRY_POINTS).map((path) => ROOT + path);
  const program = ts.createProgram(entries, {
    declaration: true,
    emitDeclarationOnly: true,
    // `deno check` does the checking, and it knows Deno and text imports.
    noCheck: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    types: [],
    rootDir: ROOT,
    outDir: folder,
  });
  const imports = /((?:from |import\()"\.[^"]*)\.ts"/g;
  const write = (path: string, text: string): void =>
    ts.sys.writeFile(path, text.replace(imports, '$1.js"'));
  const { diagnostics } = program.emit(undefined, write);
  if (diagnostics.length === 0) return;
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}
