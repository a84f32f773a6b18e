import { strToU8, zipSync } from "fflate";
import { basename, join } from "node:path";
import { wrap } from "../../render/wrap.ts";
import { count, printable, quote } from "../../solvers/engine/text.ts";
import { wholeNumber } from "../arguments.ts";
import {
  type Invocation,
  SEED,
  SUCCESS,
  type Usage,
  UsageError,
} from "../command.ts";
import { print, showProgress, tell } from "../output.ts";
import { type PackageTest, problemPackage } from "../problem_package.ts";
import {
  createFiles,
  kindOf,
  listFolder,
  type NewFile,
  physicalPath,
} from "../runtime/files.ts";
import { permit } from "../runtime/system.ts";

export const usage: Usage = {
  flags: [SEED, { name: "zip", help: "also write FOLDER.zip, to upload" }],
  operands: "FOLDER",
  mostOperands: 1,
  permissions: ["read", "write", "run"],
  notes: [
    "The package is in Kattis's legacy format, which DOMjudge imports too. " +
    "The folder must be new or empty.",
  ],
};

const JURY_NEEDS =
  "DOMjudge runs the jury's submissions only if JavaScript is " +
  "enabled there, and nodejs is installed in its chroot.";
const VALIDATOR_NEEDS = "the output validator needs Node, which a default " +
  "DOMjudge lacks. Before you import this, install nodejs on each judgehost, " +
  'as with "sudo apt install nodejs"';
const UNIX = 3;
const MODES = { plain: 0o100644, executable: 0o100755 };

/** `folder` is where the user's words lead. */
function refuseToOverwrite(
  words: string,
  folder: string,
  archive: string | undefined,
): void {
  const kind = kindOf(folder);
  if (kind === "file" || kind && listFolder(folder).length > 0) {
    const what = kind === "file" ? "is a file" : "has files in it";
    throw new UsageError(`${quote(words)} ${what}; name a new folder`);
  }
  if (archive && kindOf(archive)) {
    throw new UsageError(
      `"${printable(archive)}" exists; move it, or name another folder`,
    );
  }
}

/** Dated alike, so that a seed gives one archive. */
function zipped(files: ReadonlyMap<string, NewFile>): Uint8Array {
  const entries = [...files].map(([path, { content, isExecutable }]) => [path, [
    typeof content === "string" ? strToU8(content) : content,
    { os: UNIX, attrs: MODES[isExecutable ? "executable" : "plain"] << 16 },
  ]]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(1980, 0, 2) });
}

/** Each misreading is listed under the first test that catches it. */
function describeTests(tests: readonly PackageTest[]): string {
  const caught = new Set<string>();
  return tests.map(({ name, sample, description, catches }) => {
    const fresh = catches.filter((misreading) => !caught.has(misreading));
    for (const misreading of fresh) caught.add(misreading);
    const again = catches.length - fresh.length;
    const names = [...fresh, ...again > 0 ? [`${again} named above`] : []];
    return [
      `${sample ? "sample" : "secret"}/${name}`,
      wrap(printable(description), 2),
      ...names.length > 0
        ? [wrap(printable(`catches: ${names.join(", ")}`), 2)]
        : [],
      "",
    ].join("\n");
  }).join("");
}

function warnOfGaps(
  { puzzle }: Invocation,
  folder: string,
  missed: readonly string[],
): void {
  if (!puzzle.about) {
    tell("warning", 'the statement has no rules; give the puzzle an "about"');
  } else if (puzzle.format.read && !puzzle.about.input) {
    tell(
      "warning",
      'the statement does not describe a case; set "about.input"',
    );
  }
  if (missed.length > 0) {
    tell("warning", printable(`no test catches ${missed.join(", ")}`));
  }
  const name = basename(folder);
  if (/^[a-z0-9]+$/.test(name)) return;
  tell(
    "warning",
    "Kattis's tools take the folder's name for the problem's, and allow only " +
      `a to z and digits; rename ${quote(name)} before you use them`,
  );
}

export async function run(invocation: Invocation): Promise<number> {
  const { puzzle, operands: [words], switches } = invocation;
  if (!words) {
    throw new UsageError("name the folder to write, after the puzzle");
  }
  const seed = wholeNumber(invocation, "seed", 0) ?? 1;
  for (const name of usage.permissions!) permit("export", name);
  const folder = physicalPath(words);
  const archive = switches.has("zip") ? `${folder}.zip` : undefined;
  refuseToOverwrite(words, folder, archive);

  showProgress("making the tests");
  const { tests, limits, hasPaths, files } = await problemPackage(
    invocation,
    seed,
  );
  const placed = new Map(
    [...files].map(([path, file]) => [join(folder, path), file]),
  );
  if (archive) placed.set(archive, { content: zipped(files) });
  // That took a while, and files may have come meanwhile.
  refuseToOverwrite(words, folder, archive);
  await createFiles(placed);

  const caught = new Set(tests.flatMap((test) => test.catches));
  print(
    `${describeTests(tests)}\n${wrap(JURY_NEEDS)}\n${
      count(tests.length, "test")
    } catch ` +
      `${
        count(caught.size, "misreading")
      }. The limits are ${limits.seconds} s and ` +
      `${limits.megabytes} MB.\n`,
  );
  if (hasPaths) tell("warning", VALIDATOR_NEEDS);
  // A built-in catalogue also covers readings that were not chosen.
  const own = invocation.module
    ? puzzle.misreadings?.map(({ name }) => name) ?? []
    : [];
  warnOfGaps(invocation, folder, own.filter((name) => !caught.has(name)));
  return SUCCESS;
}
