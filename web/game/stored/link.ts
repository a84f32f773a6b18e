// A level in a URL's fragment: #level=VERSION.BODY.CHECKSUM
// The standard CompressionStream came only with Safari 16.4.
import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";
import { quote } from "../../../solvers/engine/text.ts";
import type {
  Level,
  LevelData,
  Puzzle,
} from "../../../solvers/engine/types.ts";
import { levelData } from "../../../solvers/format/level_data.ts";
import { isFlaw } from "../../../solvers/format/sketch.ts";
import { checked } from "../model/editing.ts";
import { isDraft, readingOf } from "./formats.ts";
import {
  checksum,
  checkVersion,
  damaged,
  isRecord,
  parseRecord,
  Refusal,
} from "./items.ts";

const VERSION = 1;
/** Far above any level's JSON, and far below what would stall the page. */
const MOST_BYTES = 8_000_000;

/** The fragment, with its `#`, that opens a level under these rule options. */
export function linkTo(level: Level): string {
  const json = JSON.stringify({
    puzzle: level.puzzle.name,
    rules: readingOf(level.puzzle),
    level: levelData(level),
  });
  const bytes: Uint8Array = zlibSync(new TextEncoder().encode(json));
  const body = btoa(strFromU8(bytes, true))
    .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#level=${VERSION}.${body}.${checksum(body)}`;
}

/** The level in a text that holds a link, or its fragment alone. Throws a `Refusal`. */
export function openLink(link: string, puzzle: Puzzle): LevelData {
  const found = parseRecord(unpacked(link));
  if (typeof found.puzzle !== "string" || !isRecord(found.rules)) {
    throw damaged();
  }
  if (found.puzzle !== puzzle.name) {
    const [other, own] = [found.puzzle, puzzle.name].map(quote);
    throw new Refusal(`is for ${other}, and this page plays ${own}`);
  }
  const [theirs, ours] = [found.rules, readingOf(puzzle)];
  const differs = Object.keys({ ...theirs, ...ours })
    .find((option) => theirs[option] !== ours[option]);
  if (differs !== undefined) {
    throw new Refusal(
      `was made under other rules: the option ${quote(differs)} differs`,
    );
  }
  if (!isDraft(found.level)) throw damaged();
  const level = checked(puzzle, found.level);
  if (!isFlaw(level)) return levelData(level);
  throw new Refusal(`holds no valid level: ${level.reason}`);
}

function unpacked(link: string): string {
  // Mail and chat break and quote long lines, and people put words round a link.
  const [, version, body, check] = /level=(\d+)\.(?:([\w-]+)\.(\w{8}))?/
    .exec(link.replace(/[\s>]/g, "")) ?? [];
  checkVersion(Number(version), VERSION);
  if (!body || check !== checksum(body)) throw damaged();
  try {
    const binary = atob(body.replaceAll("-", "+").replaceAll("_", "/"));
    const out = new Uint8Array(MOST_BYTES);
    return strFromU8(unzlibSync(strToU8(binary, true), { out }));
  } catch {
    throw damaged();
  }
}
