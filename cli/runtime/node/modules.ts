import module from "node:module";
import process from "node:process";
import hooks from "./hooks.js" with { type: "text" };

/** Each entry point's file beside this one, or "" for this one. The build sets it. */
declare const LIBRARY_FILES: Readonly<Record<string, string>>;

/** Imports a module in which "fewest" is this copy, and TypeScript is allowed. */
export async function importModule(
  url: string,
): Promise<Record<string, unknown>> {
  await addHooks();
  try {
    return await import(url);
  } catch (error) {
    // Node does not say where JavaScript fails to parse, but esbuild does.
    if (!(error instanceof SyntaxError) || /file:|at \//.test(error.stack!)) {
      throw error;
    }
    const explained = await import(`${url}?explain`).catch((other) => other);
    throw explained instanceof SyntaxError ? explained : error;
  }
}

async function addHooks(): Promise<void> {
  const data = { files: LIBRARY_FILES, base: import.meta.url };
  const url = `data:text/javascript,${encodeURIComponent(hooks)}`;
  process.setSourceMapsEnabled(true);
  if (module.registerHooks) {
    const { initialize, resolve, load } = await import(url);
    initialize(data);
    module.registerHooks({ resolve, load });
  } else module.register(url, { data });
}
