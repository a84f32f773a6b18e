// `deno task lab`, and `deno task notebooks [--check] [NAME…]`.
import { spawnSync } from "node:child_process";
import { runProgram } from "../cli/runtime/child.ts";
import {
  listFolder,
  withTemporaryFolder,
  writeFile,
} from "../cli/runtime/files.ts";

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

const NBCONVERT = `jupyter nbconvert --stdin --stdout --to=notebook --execute
  --log-level=ERROR --ExecutePreprocessor.kernel_name=deno
  --ExecutePreprocessor.record_timing=False --ExecutePreprocessor.timeout=300
  --KernelManager.cache_ports=False`;
const CHANNELS = ["shell", "iopub", "stdin", "control", "hb"];
const LESSON_TESTS =
  `test --allow-all --config=deno.json --no-check --reporter=dot
  ../tests/notebooks/lessons_check.ts`;
const NOTEBOOKS = listFolder(FOLDER).filter((name) => name.endsWith(".ipynb"));

interface Notebook {
  readonly cells: readonly { readonly outputs?: readonly unknown[] }[];
}

const [task, ...rest] = Deno.args;
const check = rest.includes("--check");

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

/** Each cell's outputs, or none for a notebook that has never been run. */
function outputsOf({ cells }: Notebook): string[] {
  const outputs = cells.map(({ outputs = [] }) => JSON.stringify(outputs));
  return outputs.every((output) => output === "[]") ? [] : outputs;
}

/** A last cell, which holds a lesson's fixed prose to what its cells computed. */
function claimsCell(name: string): object {
  const source = `import { checkClaims } from "../tests/notebooks/claims.ts";
checkClaims(${JSON.stringify(name)}, (variable) => eval(variable));`;
  const unrun = { metadata: {}, execution_count: null, outputs: [] };
  return { cell_type: "code", id: "claims", source, ...unrun };
}

/**
 * A kernel's own ports, below those that the system hands out. Jupyter would ask
 * for free ones and let them go, and another program can take one meanwhile.
 * It heeds these only with `cache_ports` off.
 */
function portFlags(name: string): string[] {
  const first = 20_000 + 100 * (Deno.pid % 100) + 5 * NOTEBOOKS.indexOf(name);
  return CHANNELS.map((kind, i) => `--KernelManager.${kind}_port=${first + i}`);
}

/** Runs one notebook, and says what is wrong with it, if anything is. */
async function execute(name: string, scratch: string): Promise<string | void> {
  const path = `${FOLDER}/${name}`;
  const saved: Notebook = JSON.parse(Deno.readTextFileSync(path));
  const cells = check ? [...saved.cells, claimsCell(name)] : saved.cells;
  const command = [...NBCONVERT.split(/\s+/), ...portFlags(name)];
  const { status, stdout, stderr } = await runProgram(command, {
    input: new TextEncoder().encode(JSON.stringify({ ...saved, cells })),
    env: { JUPYTER_PATH: scratch, PYTHONUTF8: "1" },
    cwd: FOLDER,
    mostOutput: Infinity,
    stderrKept: Infinity,
  });
  if (!status.success) return `it stopped at this error:\n${stderr}`;
  if (!check) return writeFile(path, stdout);
  const fresh = outputsOf(JSON.parse(stdout));
  const stale = outputsOf(saved).findIndex((old, i) => old !== fresh[i]);
  if (stale < 0) return;
  return `cell ${stale + 1}'s saved output is old; run "deno task notebooks"`;
}

function notebookNamed(word: string): string {
  const start = word.replace(/^notebooks\//, "");
  return NOTEBOOKS.find((name) => name.startsWith(start)) ??
    fail(`no notebook in notebooks/ has a name that starts with ${word}`);
}

async function executeAll(scratch: string): Promise<void> {
  const words = rest.filter((word) => word !== "--check");
  const waiting = (words[0] ? words.map(notebookNamed) : NOTEBOOKS).values();
  const worker = async (): Promise<void> => {
    for (const name of waiting) {
      const fault = await execute(name, scratch);
      console.log(`${name}: ${fault ?? "ok"}`);
      if (fault) Deno.exitCode = 1;
    }
  };
  const tests = async (): Promise<void> => {
    if (!check || words.length > 0) return;
    if (!await succeeds(DENO, ...LESSON_TESTS.split(/\s+/))) Deno.exitCode = 1;
  };
  // A kernel often waits, so three jobs keep two cores busy.
  await Promise.all([worker(), worker(), tests().then(worker)]);
}

async function lab(kernel: string): Promise<void> {
  await insist("jupyter", "kernelspec", "install", "--user", kernel);
  // JupyterLab hides the pictures and steppers of a notebook that is not signed.
  await insist("jupyter", "trust", ...NOTEBOOKS);
  // Served from the root, so that the notebooks' links to docs/ work.
  const root = `--ServerApp.root_dir=${Deno.realPathSync(ROOT)}`;
  const opening = "--LabApp.default_url=/lab/tree/notebooks";
  await insist("jupyter", "lab", root, opening, ...rest);
}

const needed = task === "lab" ? "lab" : "nbconvert";
if (spawnSync("jupyter", [needed, "--version"]).status !== 0) fail(INSTALL);
// The chart library is fetched first, so that no cell shows the download.
await insist(DENO, "install", "--quiet");
// A run uses the kernelspec where it is written, and leaves the user's alone.
await withTemporaryFolder((scratch) => {
  const kernel = `${scratch}/kernels/deno`;
  writeFile(`${kernel}/kernel.json`, JSON.stringify(KERNEL));
  return task === "lab" ? lab(kernel) : executeAll(scratch);
});
