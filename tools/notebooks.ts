// `deno task lab`, and `deno task notebooks [--check] [NAME…]`.
import { spawnSync } from "node:child_process";

const ROOT = `${import.meta.dirname}/..`;
const FOLDER = `${ROOT}/notebooks`;
const DENO = Deno.execPath();
const KERNEL = {
  argv: [DENO, "jupyter", "--quiet", "--kernel", "--conn", "{connection_file}"],
  display_name: "Deno",
  language: "typescript",
  // Deno's own kernelspec interrupts by a signal, which kills the kernel.
  interrupt_mode: "message",
};
const INSTALL =
  `Jupyter is not on PATH. Install it with one of these, then try again:
  conda install -c conda-forge jupyterlab nbconvert
  python3 -m pip install jupyterlab nbconvert`;

interface Cell {
  readonly outputs?: readonly unknown[];
  readonly [part: string]: unknown;
}

interface Notebook {
  readonly cells: readonly Cell[];
}

function fail(message: string): never {
  console.error(message);
  Deno.exit(1);
}

async function succeeds(command: string, ...args: string[]): Promise<boolean> {
  const child = new Deno.Command(command, { args, cwd: FOLDER }).spawn();
  return (await child.status).success;
}

async function insist(...words: [string, ...string[]]): Promise<void> {
  if (!await succeeds(...words)) fail(`failed: ${words.join(" ")}`);
}

/** Also fetches the chart library, so that no cell shows the download. */
async function prepare(subcommand: string): Promise<void> {
  if (spawnSync("jupyter", [subcommand, "--version"]).status !== 0) {
    fail(INSTALL);
  }
  await insist(DENO, "install", "--quiet");
}

function notebookNames(): string[] {
  return [...Deno.readDirSync(FOLDER)].map(({ name }) => name)
    .filter((name) => name.endsWith(".ipynb")).sort();
}

/**
 * Each cell's outputs, or none for a notebook that has never been run. The comments
 * in a stepper's style sheets are left out, since they change nothing that is seen.
 */
function outputsOf({ cells }: Notebook): string[] {
  const outputs = cells.map(({ outputs = [] }) =>
    JSON.stringify(
      outputs,
      (key, value) =>
        key === "text/html"
          ? [value].flat().join("").replace(/;style&[^]*?;\/style&/g, (sheet) =>
            sheet.replace(/\s*\/\*[^]*?\*\//g, ""))
          : value,
    )
  );
  return outputs.every((output) => output === "[]") ? [] : outputs;
}

/** A folder that holds the kernelspec. A run uses it there, and leaves the user's alone. */
function scratchFolder(): string {
  const scratch = Deno.makeTempDirSync();
  addEventListener(
    "unload",
    () => Deno.removeSync(scratch, { recursive: true }),
  );
  const kernel = `${scratch}/kernels/deno`;
  Deno.mkdirSync(kernel, { recursive: true });
  Deno.writeTextFileSync(`${kernel}/kernel.json`, JSON.stringify(KERNEL));
  return scratch;
}

/** A last cell, which holds a lesson's fixed prose to what its cells computed. */
function claimsCell(name: string): Cell {
  const source = `import { checkClaims } from "../tests/notebooks/claims.ts";
checkClaims(${JSON.stringify(name)}, (variable) => eval(variable));`;
  return {
    cell_type: "code",
    id: "claims",
    metadata: {},
    source,
    execution_count: null,
    outputs: [],
  };
}

/** Runs one notebook, and says what is wrong with it, if anything is. */
async function execute(
  name: string,
  scratch: string,
  check: boolean,
): Promise<string | undefined> {
  const path = `${FOLDER}/${name}`;
  const saved: Notebook = JSON.parse(Deno.readTextFileSync(path));
  const cells = check ? [...saved.cells, claimsCell(name)] : saved.cells;
  const child = new Deno.Command("jupyter", {
    args: [
      "nbconvert",
      "--stdin",
      "--stdout",
      "--to=notebook",
      "--execute",
      "--log-level=ERROR",
      "--ExecutePreprocessor.kernel_name=deno",
      "--ExecutePreprocessor.record_timing=False",
      "--ExecutePreprocessor.timeout=300",
    ],
    env: { JUPYTER_PATH: scratch, PYTHONUTF8: "1" },
    cwd: FOLDER,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await new Blob([JSON.stringify({ ...saved, cells })]).stream().pipeTo(
    child.stdin,
  );
  const { success, stdout } = await child.output();
  if (!success) return "it stopped at the error above";
  if (!check) return void Deno.writeFileSync(path, stdout);
  const fresh = outputsOf(JSON.parse(new TextDecoder().decode(stdout)));
  const stale = outputsOf(saved).findIndex((old, i) => old !== fresh[i]);
  if (stale < 0) return;
  return `cell ${stale + 1}'s saved output is old; run "deno task notebooks"`;
}

async function executeAll(words: string[], check: boolean): Promise<void> {
  const all = notebookNames();
  const names = words.length === 0
    ? all
    : words.map((word) =>
      all.find((name) => name.startsWith(word.replace(/^notebooks\//, ""))) ??
        fail(`no notebook in notebooks/ has a name that starts with ${word}`)
    );
  await prepare("nbconvert");
  const scratch = scratchFolder();
  const waiting = names.values();
  const worker = async (): Promise<void> => {
    for (const name of waiting) {
      const fault = await execute(name, scratch, check);
      console.log(`${name}: ${fault ?? "ok"}`);
      if (fault) Deno.exitCode = 1;
    }
  };
  const tests = async (): Promise<void> => {
    if (!check || words.length > 0) return;
    const flags = [
      "--allow-all",
      "--config=deno.json",
      "--no-check",
      "--reporter=dot",
    ];
    const file = "../tests/notebooks/lessons_check.ts";
    if (!await succeeds(DENO, "test", ...flags, file)) Deno.exitCode = 1;
  };
  // A kernel often waits, so three jobs keep two cores busy.
  await Promise.all([worker(), worker(), tests().then(worker)]);
}

async function lab(flags: string[]): Promise<void> {
  await prepare("lab");
  const kernel = `${scratchFolder()}/kernels/deno`;
  await insist("jupyter", "kernelspec", "install", "--user", kernel);
  // JupyterLab hides the pictures and steppers of a notebook that is not signed.
  await insist("jupyter", "trust", ...notebookNames());
  // Served from the root, so that the notebooks' links to docs/ work.
  const root = `--ServerApp.root_dir=${Deno.realPathSync(ROOT)}`;
  const opening = "--LabApp.default_url=/lab/tree/notebooks";
  await insist("jupyter", "lab", root, opening, ...flags);
}

const [task, ...rest] = Deno.args;
if (task === "lab") await lab(rest);
else {
  const words = rest.filter((word) => word !== "--check");
  await executeAll(words, words.length < rest.length);
}
