// Confines a build or a run: bubblewrap on Linux, and sandbox-exec on macOS. Both get
// one list of what may be read, and everything else is out of sight.
import { dirname, join } from "node:path";
import process from "node:process";
import { printable } from "../../solvers/engine/text.ts";
import { runProgram } from "../runtime/child.ts";
import {
  isWithin,
  kindOf,
  listFolder,
  physicalPath,
} from "../runtime/files.ts";
import { shell } from "../runtime/system.ts";
import { ASKING, askShell, findTool, pathsOf, type Tool } from "./tools.ts";

/** What one build or run is given. */
export interface Access {
  /** The program's own folder. Only a build may write there. */
  readonly folder: string;
  readonly isBuild?: boolean;
  readonly tool?: Tool;
  readonly variables?: Readonly<Record<string, string>>;
}

/** A path that is shown read-only, or hidden with all below it. */
interface Rule {
  readonly path: string;
  readonly isShown: boolean;
  /** Where it leads, if it is a symbolic link. */
  readonly target?: string;
}

/** Threads count too, and a JVM starts some thirty. */
const MOST_PROCESSES = 64;
const WRITTEN_MEGABYTES = { run: 64, build: 256 };
/** For the semaphores of Python's multiprocessing. */
const SHARED_MEGABYTES = 1;
const MOST_OPEN_FILES = 256;
const NOBODY = "65534";

const IS_MAC = process.platform === "darwin";
const LAUNCHER = IS_MAC ? "sandbox-exec" : "bwrap";
const SYSTEM_FOLDERS = IS_MAC
  ? [
    ...["/usr", "/bin", "/System/Library", "/System/Volumes/Preboot"],
    ...["/Library/Apple", "/Library/Developer", "/Library/Frameworks"],
    ...["/Applications/Xcode.app", "/private/var/select"],
    ...["/private/var/db/dyld", "/private/var/db/timezone"],
  ]
  : ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/** What toolchains read of /etc. */
const SETTINGS = /^(alternatives|ld[.-].*|java.*|.*jdk.*|crypto-policies)$/;

const INSTALL = 'install bubblewrap 0.8 or later: "sudo apt install ' +
  "bubblewrap\", or conda-forge's where that is older, as on Ubuntu 22.04";
const ENABLE = "It also needs user namespaces: Ubuntu 24.04 allows them by " +
  "an AppArmor profile for bwrap, and a container by --security-opt and " +
  "--user. Fewest's docs/install.md has the commands";

/** Hard limits, which the program cannot raise. dash says -p for bash's -u. */
function capped(
  words: readonly string[],
  processes: number,
  megabytes: number,
): string[] {
  const script = `{ ulimit -u ${processes} || ulimit -p ${processes}; } ` +
    `2>/dev/null && ulimit -f ${megabytes * 2048} && ` +
    `ulimit -n ${MOST_OPEN_FILES} && exec "$@"`;
  return shell(script, ...words);
}

function scratch(path: string, megabytes: number): string[] {
  return ["--perms", "1777", "--size", `${megabytes << 20}`, "--tmpfs", path];
}

function systemPaths(): string[] {
  const settings = IS_MAC ? [] : listFolder("/etc")
    .filter((name) => SETTINGS.test(name)).map((name) => join("/etc", name));
  return [...SYSTEM_FOLDERS, ...settings].filter(kindOf);
}

/** What is known of this machine and its user. */
interface Host {
  /** bwrap or sandbox-exec. */
  readonly launcher: Tool;
  /** What drops root's rights, if we have them. */
  readonly setpriv?: Tool;
  readonly time?: Tool;
  readonly system: readonly string[];
  /** The user's folders, which stay hidden even below one that is shown. */
  readonly hidden: readonly string[];
  /** macOS counts all of a user's processes toward the cap. */
  readonly otherProcesses: number;
}

export class Sandbox {
  private constructor(private readonly host: Host) {}

  /**
   * The sandbox, once it has been seen to start, or else how to get one. The home
   * and working folders are hidden, and so are these folders, or these files' folders.
   */
  static async find(
    folder: string,
    hidden: readonly string[],
  ): Promise<Sandbox | string> {
    if (!IS_MAC && process.platform !== "linux") {
      return "use Linux or macOS; on Windows, that can be WSL";
    }
    const launcher = await findTool({ name: LAUNCHER });
    if (!launcher) {
      return IS_MAC ? "put /usr/bin/sandbox-exec on PATH" : INSTALL;
    }
    // The root of a rootless container is an ordinary user to the kernel.
    const isRoot = !IS_MAC && await askShell(
      '[ "$(id -u)" = 0 ] && grep "^ *0  *0 " /proc/self/uid_map',
    );
    const setpriv = isRoot ? await findTool({ name: "setpriv" }) : undefined;
    if (isRoot && !setpriv) {
      return "install util-linux's setpriv, or do not be root";
    }
    const system = systemPaths();
    const essential = system.map(physicalPath);
    const home = await askShell('printf %s "$HOME"');
    const sandbox = new Sandbox({
      launcher,
      setpriv,
      time: await findTool({ name: "time" }),
      system,
      hidden: [home || ".", ".", dirname(folder), ...hidden].map(physicalPath)
        .map((path) => kindOf(path) === "file" ? dirname(path) : path)
        .filter((path) =>
          kindOf(path) === "folder" &&
          !essential.some((other) => isWithin(other, path))
        ),
      otherProcesses: IS_MAC
        ? +await askShell('ps -U "$(id -u)" -o pid= | wc -l')
        : 0,
    });
    const probe = sandbox.wrap(shell("true | true"), { folder });
    const { status, stderr } = await runProgram(probe, ASKING);
    if (status.success) return sandbox;
    const cause = printable(stderr.trim().split("\n")[0]);
    return IS_MAC
      ? `find out why sandbox-exec does not start (${cause})`
      : `${INSTALL}. This one does not start (${cause}). ${ENABLE}`;
  }

  /** The words that run these words inside. */
  wrap(words: readonly string[], access: Access): string[] {
    const { launcher, time, otherProcesses } = this.host;
    const tools = [access.tool, time, launcher].flatMap((tool) => tool ?? []);
    const path = [
      ...tools.map(({ words }) => dirname(words[0])),
      ...["/usr/local/bin", "/usr/bin", "/bin"],
    ];
    const home = IS_MAC ? access.folder : "/tmp";
    const variables = {
      PATH: [...new Set(path)].join(":"),
      HOME: home,
      TMPDIR: home,
      DENO_DIR: join(access.folder, ".deno"),
      LANG: IS_MAC ? "en_US.UTF-8" : "C.UTF-8",
      NO_COLOR: "1",
      ...access.variables,
    };
    const megabytes = WRITTEN_MEGABYTES[access.isBuild ? "build" : "run"];
    const inner = capped(words, MOST_PROCESSES + otherProcesses, megabytes);
    const rules = this.rulesFor(tools);
    return [
      ...["/usr/bin/env", "-i"],
      ...Object.entries(variables).map(([name, value]) => `${name}=${value}`),
      ...launcher.words,
      ...IS_MAC ? [...seatbelt(rules, access), ...inner] : [
        ...this.namespaces(),
        ...mounts(rules, access, megabytes),
        ...this.firstProcess(inner, access),
      ],
    ];
  }

  /** Each rule overrides those before it, which are for the folders above. */
  private rulesFor(tools: readonly Tool[]): Rule[] {
    const { system, hidden } = this.host;
    const shown = system.concat(tools.flatMap((one) => pathsOf(one, hidden)));
    const wanted: Rule[] = [];
    for (const path of shown) {
      // A second mount of /usr/lib, as /lib, would show what is hidden in the first.
      const target = physicalPath(path);
      wanted.push({ path: target, isShown: true });
      if (target !== path) wanted.push({ path, isShown: true, target });
    }
    for (const path of hidden) wanted.push({ path, isShown: false });
    wanted.sort((a, b) => a.path.length - b.path.length);
    const rules: Rule[] = [];
    for (const rule of wanted) {
      const above = rules.findLast(({ path }) => isWithin(rule.path, path));
      if (rule.isShown !== (above?.isShown ?? false)) rules.push(rule);
    }
    return rules;
  }

  private namespaces(): string[] {
    return [
      ...this.host.setpriv
        ? ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        : ["--unshare-user", "--disable-userns"],
      ...["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"],
      ...["--unshare-cgroup-try", "--new-session", "--die-with-parent"],
      // bwrap's own first process is not waited for, so it cannot be measured.
      "--as-pid-1",
    ];
  }

  /**
   * A shell that waits, since a first process ignores its own signals. The kernel
   * does not cap root's processes, so root makes the mounts and then becomes nobody.
   */
  private firstProcess(
    words: readonly string[],
    { folder, isBuild }: Access,
  ): string[] {
    const { launcher, setpriv } = this.host;
    if (!setpriv) return shell('exec </input; "$@"; exit', ...words);
    return shell(
      // Programs open /dev/stdout, and root owns the pipes.
      "exec </input; chmod a+rw /dev/stdout /dev/stderr; " +
        (isBuild ? 'chmod -fR a+rwX "$1"; ' : "") + 'shift; "$@"; exit',
      folder,
      ...setpriv.words,
      ...["--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"],
      "--inh-caps=-all",
      // A user namespace counts its processes apart from other sandboxes'.
      ...launcher.words,
      ...["--unshare-user", "--disable-userns", "--dev-bind", "/", "/"],
      ...words,
    );
  }
}

/** bubblewrap's file system. All that a run can write is in memory, and ends with it. */
function mounts(
  rules: readonly Rule[],
  { folder, isBuild }: Access,
  megabytes: number,
): string[] {
  // Left to itself, bwrap may make parents that only their owner can enter.
  const bind = (how: string, path: string, from = path): string[] => [
    ...["--dir", dirname(path)],
    ...[how, from, path],
  ];
  const empty = rules.filter(({ isShown }) => !isShown).map(({ path }) => path);
  return [
    ...["--proc", "/proc", "--dev", "/dev"],
    ...scratch("/dev/shm", SHARED_MEGABYTES),
    ...scratch("/tmp", megabytes),
    // A copy of stdin. Through /proc, the original could be opened for writing.
    ...["--perms", "0444", "--file", "0", "/input"],
    ...rules.flatMap(({ path, isShown, target }) =>
      isShown
        ? bind(target ? "--symlink" : "--ro-bind", path, target)
        : ["--tmpfs", path]
    ),
    ...bind(isBuild ? "--bind" : "--ro-bind", folder),
    ...[...empty, "/dev", "/"].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", "/tmp"],
  ];
}

/** sandbox-exec's profile. It has no private /tmp to offer, so a run writes nothing. */
function seatbelt(
  rules: readonly Rule[],
  { folder, isBuild }: Access,
): string[] {
  const all = [...rules, { path: folder, isShown: true }];
  const subpath = (index: number): string => `(subpath (param "P${index}"))`;
  const profile = [
    "(version 1) (deny default)",
    "(allow process-fork process-exec sysctl-read file-read-metadata)",
    "(allow signal process-info* (target same-sandbox))",
    '(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))',
    '(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))',
    ...all.map(({ isShown }, i) =>
      isShown
        ? `(allow file-read-data file-map-executable ${subpath(i)})`
        : `(deny file-read-data ${subpath(i)})`
    ),
    isBuild ? `(allow file-write* ${subpath(rules.length)})` : "",
  ];
  return [
    ...all.flatMap(({ path }, i) => ["-D", `P${i}=${path}`]),
    ...["-p", profile.join("\n")],
  ];
}
