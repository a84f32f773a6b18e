// Not named *_test.ts, so that bare `deno test` needs no browser driver. It is one
// file, so that all its tests share a browser.
import { closeBrowser } from "./browser.ts";
import "./editing.ts";
import "./game.ts";
import "./hard_levels.ts";
import "./input.ts";
import "./upgrades.ts";
import "./viewer.ts";

Deno.test.afterAll(closeBrowser);
