import type { Child, Permission, SpawnOptions, System } from "../types.ts";

const SCOPES = {
  read: "path",
  write: "path",
  run: "command",
  env: "variable",
  sys: "kind",
};

export const system: System = {
  name: "deno",
  launcher(permissions) {
    const here = new URL(`file://${Deno.cwd()}/`).href;
    const url = Deno.mainModule.replace(/cli\/main\.ts$/, "mod.ts");
    const main = url.startsWith(here)
      ? url.slice(here.length)
      : url.replace(/^file:\/\/(\/(?=\w:))?/, "");
    const flags = permissions.map((name) => `--allow-${name}`);
    return ["deno", "run", ...flags, decodeURIComponent(main)];
  },
  permits,
  stdin: () => Deno.stdin.readable,
  makeTemporaryFolder: (prefix) => Deno.makeTempDirSync({ prefix }),
  spawn,
  // The import map of our deno.json holds for every module, wherever it lies.
  importModule: (url) => import(url),
};

function permits(name: Permission, target?: string): boolean {
  const holds = (scope: object): boolean =>
    Deno.permissions.querySync({ name, ...scope }).state === "granted";
  try {
    return target ? holds({ [SCOPES[name]]: target }) : holds({});
  } catch {
    // Deno refuses to be asked about a name that it cannot resolve.
    return holds({});
  }
}

function spawn(
  [command, ...args]: readonly string[],
  { input, cwd, env }: SpawnOptions,
): Child {
  // Only a full --allow-run may kill a group. Without it the child stays in
  // ours, where the terminal's Ctrl-C reaches all that it starts.
  const detached = Deno.build.os !== "windows" && permits("run");
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const options = { args, cwd, env, detached, ...pipes };
  const child = new Deno.Command(command, options).spawn();
  // A program is free to exit without reading.
  if (input) ReadableStream.from([input]).pipeTo(child.stdin).catch(() => {});
  const { pid, stdout, stderr, status } = child;
  const kill = (): void => {
    try {
      if (detached) Deno.kill(-pid, "SIGKILL");
      else child.kill("SIGKILL");
    } catch {
      // It has already ended.
    }
  };
  return { pid, stdout, stderr, status, kill };
}
