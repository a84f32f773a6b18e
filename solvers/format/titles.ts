// Tells the lines that people paste round cases from the cases themselves.
import type { Alphabet } from "../engine/legend.ts";
import { itemsOf } from "./lines.ts";

const INPUT = /inputs?|stdin|输入|輸入|入力/gi;
const OUTPUT =
  /outputs?|stdout|answers?|expected|results?|输出|輸出|出力|答案|解答|结果/gi;
const SAMPLE =
  /samples?|examples?|tests?|cases?|[样樣示范範用]?例子?|测试|測試|サンプル|テスト|ケース/gi;
const LEVEL =
  /levels?|stages?|rounds?|puzzles?|mazes?|maps?|boards?|grids?|datasets?|关卡?|地图|迷宫|レベル|ステージ|マップ/gi;
const PROBLEM = /problem|hdu|zoj|poj|aoj|题|問題/gi;
const FILLER = new RegExp(
  "\\b(for|the|to|of|corresponding|correct|standard|txt|file|data|format|" +
    "specification)\\b|\\d(st|nd|rd|th)\\b|copy|复制|コピー|に対する|" +
    "标准|期望|预期|正确|数据|格式|描述|[第组个の一二三四五六七八九十]",
  "gi",
);

/** A heading with its answers beside it, as in "Output: 2". */
const INLINE_OUTPUT = new RegExp(
  "^[#*> ]*(?:(?:sample|example|expected) )?" +
    "(?:outputs?(?: for (?:the )?sample input)?\\b|answers?\\b|" +
    "(?:样例|サンプル)?(?:输出|輸出|出力)(?:样例|示例|例)?)" +
    "(?: ?#?\\d+(?=\\**:))?[*: ]*",
  "i",
);

/** The start of a section that follows the samples. */
export const NOTES = new RegExp(
  "^\\W*(hints?|notes?|sources?|authors?|explanations?|recommend|" +
    "constraints|limits?)\\b|提示|说明|說明|解释|来源|出处|作者|" +
    "ヒント|説明|解説|出典|制約",
  "i",
);

/** Whether the text has a word that only a title would have. */
function namesItself(text: string): boolean {
  const words = text.match(/[a-z]+|[^\0-~]+/gi) ?? [];
  return words.some((word) =>
    [INPUT, OUTPUT, SAMPLE, LEVEL, PROBLEM].some((pattern) => {
      const found = word.match(pattern)?.[0];
      // Chinese and Japanese put no spaces between words.
      return found === word || found && word > "~";
    })
  );
}

/** The kind of a line that has only such words as "Sample Input 2". */
function headingOf(text: string): Title["kind"] | undefined {
  const rest = [FILLER, INPUT, OUTPUT, SAMPLE, LEVEL]
    .reduce((left, words) => left.replace(words, " "), text);
  const hasAnswer = /:[* ]*-?\d|\s-\d/.test(text);
  if (hasAnswer || /\p{L}/u.test(rest)) return;
  const [input, output] = [text.search(INPUT), text.search(OUTPUT)];
  // "Output for the Sample Input" is output, and "输入输出样例" is not.
  if (output >= 0 && (input < 0 || output < input || text.includes("対する"))) {
    return "output";
  }
  if (input >= 0) return "input";
  if (text.search(SAMPLE) >= 0 || text.search(LEVEL) >= 0) return "name";
}

/** Text that is no part of a case, and how many characters of a line it is. */
export interface Title {
  /**
   * A `rule` is a fence or a ruled line. `input` and `output` are a sample's
   * headings. A `name` is plainly a title, and `words` is any other prose.
   */
  readonly kind: "rule" | "input" | "output" | "name" | "words";
  readonly length: number;
}

const RULES = [
  /^(```|~~~)[`~]*[ \w+#.-]*$/,
  /^[-=*_─]{3,}$/,
  /^((<\/?\w[^<>]*>)+|\[\/?code\])$/,
  /^(copy( code)?|复制(代码)?|コピー)$/i,
];
const TWO_NUMBERS = /(^|\s)\d+[ \t,]+-?\d+(?![^\s,])/;
/** Lines are slow to tell apart, so a file with so many and no header is cut short. */
export const MOST_LINES = 100_000;
/** No title is longer, and a flattened file is not searched to its end. */
const MOST_CHARACTERS = 400;

/** In a function, since each `\p{L}` costs time when it is loaded. */
function looksLikeName(text: string): boolean {
  return [
    // "#1", "(1)", "; 1", "--- 1 ---"
    /^(#+ ?|; ?|\/\/ ?|[-=*]{2,} |[(\[])\d+([)\].:]| [-=*]+)?$/,
    // "1.", "1) Easy"
    /^\d+[.):、]( ?\p{L}{2}[\p{L}\d ,:'()-]*)?$/u,
    // "Niveau 3", "No. 3", "Q3", "Easy:"
    /^([-=*#;/]+ )?\p{L}{2}[\p{L} ]*\.?( +#?|[_-])\d+([\s:.)*].*)?$/u,
    /^[A-Z]\d+:?$|^\p{L}{3}[\p{L} ]*:$/u,
    // Markdown's "## Easy" and "**Easy**"
    /^#{1,6} (\p{L}{2}[^#|]*|[A-Z])$|^\*\*\p{L}{2}[^*]*\*\*:?$/u,
  ].some((pattern) => pattern.test(text));
}

/** Where the first number that stands alone begins. Safari 16 has no lookbehind. */
function loneNumberIn(text: string): number {
  return ` ${text}`.search(/\s[-+]?\d+(?![^\s,])/);
}

/** The text, less the cases that follow it in a flattened file. */
function headOf(line: string): string {
  const text = line.slice(0, MOST_CHARACTERS);
  return TWO_NUMBERS.test(text) ? text.slice(0, loneNumberIn(text)) : text;
}

/** Whether a line is a heading that can open a sample, and nothing more. */
export function opensSample(line: string): boolean {
  const kind = headingOf(headOf(line));
  return kind === "input" || kind === "name";
}

/** The title that a line begins with, if any. A row, even mistyped, is none. */
export function titleOf(
  line: string,
  alphabet: Alphabet,
  midLine = false,
): Title | undefined {
  const text = line.slice(0, MOST_CHARACTERS);
  const isRow = alphabet.firstUnknown(text) < 0 ||
    itemsOf(text).every((item) => alphabet.isCell(item));
  if (isRow || loneNumberIn(text) === 0) return;
  // Its bytes were not UTF-8, so its words cannot be read, but it is no map.
  const isUnreadable = /\ufffd[^]*\ufffd/.test(text) &&
    !isMostlyCells(text.replace(/[\ufffd\w]/g, "?"), alphabet);
  if (isUnreadable) return { kind: "name", length: line.length };
  const head = headOf(line);
  const inline = INLINE_OUTPUT.exec(text)?.[0];
  const heading = head === text && !(inline && midLine) && headingOf(text);
  if (heading) return { kind: heading, length: line.length };
  const hasAnswers = inline &&
    (midLine || /:|[-\d]$/.test(line.slice(0, inline.length + 1)));
  if (hasAnswers) return { kind: "output", length: inline.length };
  if (head === text) {
    const kind = kindOf(text, alphabet);
    return kind && { kind, length: line.length };
  }
  if (!namesItself(head)) return;
  const kind = headingOf(head) === "input" ? "input" : "name";
  return { kind, length: head.length };
}

/** Whether a line begins with a title that is more than some words. */
export function isPlainlyTitle(line: string, alphabet: Alphabet): boolean {
  return (titleOf(line, alphabet)?.kind ?? "words") !== "words";
}

function kindOf(text: string, alphabet: Alphabet): Title["kind"] | undefined {
  if (RULES.some((rule) => rule.test(text))) return "rule";
  const marks = [...text.replace(/\s/g, "")];
  const unknown = marks.filter((mark) => !alphabet.isCell(mark));
  const isAsian =
    marks.filter((mark) => mark >= "\u2e80").length * 2 > marks.length;
  if (isAsian || namesItself(text) || looksLikeName(text)) return "name";
  const letters = unknown.filter((mark) => /\p{L}/u.test(mark)).length;
  const isDrawn = unknown.length * 5 <= marks.length * 2 &&
    marks.some((mark) => alphabet.isCell(mark) && !/[a-z\d]/i.test(mark));
  const isGarbledHeader = /^[-+]?\d/.test(text) ||
    loneNumberIn(text) >= 0 && letters < 3;
  if (letters > 0 && !isDrawn && !isGarbledHeader) return "words";
}

/** Whether at least two in five of its marks are cells. A number is one mark. */
function isMostlyCells(text: string, alphabet: Alphabet): boolean {
  const marks = text.match(/\d+|\S/g) ?? [];
  const cells = marks.filter((mark) => alphabet.isCell(mark[0])).length;
  return cells > 0 && cells * 5 >= marks.length * 2;
}

/** Whether a line that passes for a title could be a mistyped row of this width. */
export function mayBeRow(
  text: string,
  width: number,
  alphabet: Alphabet,
): boolean {
  const cells = alphabet.cellsIn(text).length;
  // A typing error may add a character or drop one, but seldom makes a word.
  const slack = /\p{Lu}\p{Ll}{2}|\s/u.test(text) ? 0 : 1;
  const isAsWide = Math.abs(text.length - width) <= slack || cells === width;
  if (!isAsWide || namesItself(text)) return false;
  return isMostlyCells(text, alphabet) ||
    /^[!-~]+$/.test(text) && !RULES.some((rule) => rule.test(text));
}

/**
 * Whether a line that `input.block` would pass over is drawn like a row. `beside`
 * is the row that it touches, if any.
 */
export function isDrawnLikeRow(
  text: string,
  alphabet: Alphabet,
  beside?: string,
): boolean {
  const trimmed = text.trim();
  const width = beside?.trim().length;
  if (width !== undefined && mayBeRow(trimmed, width, alphabet)) {
    return alphabet.cellsIn(trimmed).trim() !== "";
  }
  if (/^(;|\/\/|#+ ?\d+$)/.test(trimmed)) return false;
  // A row may have a comment after it. Up to three marks make a Markdown heading.
  const lead = trimmed.slice(0, Math.max(0, alphabet.firstUnknown(trimmed)))
    .trim();
  return beside !== undefined && lead.length > 3 ||
    isMostlyCells(trimmed, alphabet) && !namesItself(trimmed);
}
