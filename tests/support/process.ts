export const ROOT = new URL("../../", import.meta.url);

/** Registers a test that bare `deno test` lists as ignored. */
export function testWithPermissions(name: string, fn: () => unknown) {
  const ignore = (["run", "read", "write"] as const).some((name) =>
    Deno.permissions.querySync({ name }).state !== "granted"
  );
  Deno.test({
    name: ignore ? `${name} (needs permissions: deno task test)` : name,
    ignore,
    fn: async () => void await fn(),
  });
}

export function start(args: string[], flags: string[] = []) {
  return new Deno.Command(Deno.execPath(), {
    args: ["run", ...flags, "mod.ts", ...args],
    cwd: ROOT,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

export const bytesOf = (text: string) => new TextEncoder().encode(text);
export const textOf = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);

/** Runs the real command line, by default with no permissions. */
export async function fewest(
  args: string[],
  input: string | Uint8Array = "",
  flags: string[] = [],
) {
  const child = start(args, flags);
  const bytes = typeof input === "string" ? bytesOf(input) : input;
  // The command may rightly exit before it has read everything.
  const fed = ReadableStream.from([bytes]).pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await fed;
  return { code, stdout: textOf(stdout), stderr: textOf(stderr) };
}
