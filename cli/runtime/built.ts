// In a built copy this takes the place of streams.ts, deno/system.ts and
// deno/bundler.ts, which know only Deno.
import { runBundler as denoBundler } from "./deno/bundler.ts";
import { system as denoSystem } from "./deno/system.ts";
import { runBundler as nodeBundler } from "./node/bundler.ts";
import { streams as nodeStreams } from "./node/streams.ts";
import { system as nodeSystem } from "./node/system.ts";
import { streams as denoStreams } from "./streams.ts";
import type { Streams, System } from "./types.ts";

const isDeno = "Deno" in globalThis;

export const streams: Streams = isDeno ? denoStreams : nodeStreams;
/** A built copy has no import map, so under Deno too it hooks "fewest". */
export const system: System = isDeno
  ? { ...denoSystem, importModule: nodeSystem.importModule }
  : nodeSystem;
export const runBundler: typeof nodeBundler = isDeno
  ? denoBundler
  : nodeBundler;
