// A puzzle's statement: its format and output put into sentences, and set as LaTeX
// for a problem package or as a web page.
import {
  alphabetOf,
  closingOf,
  fieldOf,
  nameOf,
} from "../solvers/engine/legend.ts";
import { count, groupBy, grouped, printable } from "../solvers/engine/text.ts";
import type { Format, JudgeLimits, Puzzle } from "../solvers/engine/types.ts";
import { declaredKinds } from "../solvers/engine/pieces.ts";
import { meaningOf } from "../solvers/format/bare_maps.ts";
import { escaped, filled, headingOf } from "./markup.ts";
import page from "./statement.html" with { type: "text" };

/** Stand in for an answer and a case's number. No judge prints these characters. */
const [ANSWER, CASE] = ["\x01", "\x02"];
/** Stands on both sides of a literal. Unicode keeps it for a program's own use. */
const QUOTE = "\ufdd0";
/** The numbers on which a pattern must give what the puzzle itself prints. */
const TRIED: readonly number[] = [
  ...Array(2001).keys(),
  ...Array.from({ length: 9 }, (_, power) => 9_999 * 10 ** power + 1),
];

/** Marks text that is typed or printed just as it stands, for `typeset`. */
function literal(text: string): string {
  return QUOTE + text + QUOTE;
}

/** A paragraph, with its words and its literals set by these functions. */
export function typeset(
  paragraph: string,
  words: (text: string) => string,
  code: (typeset: string) => string,
): string {
  const parts = paragraph.split(QUOTE).map((part) => words(part));
  return parts.map((part, i) => i % 2 === 1 ? code(part) : part).join("");
}

function listed(items: readonly string[]): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

function framingOf(format: Format): string {
  const { framing, maxCases } = format;
  const closing = closingOf(format);
  if (maxCases === 1 && framing === "end-of-file" && !closing) {
    return "The input is one case.";
  }
  const most = maxCases ? ` There are at most ${grouped(maxCases)}.` : "";
  if (framing === "count") {
    return `The first line has the number of cases.${most}`;
  }
  const end = closing
    ? `up to a line ${literal(closing)}`
    : "to the end of the file";
  return `Cases follow one another ${end}.${most}`;
}

function layoutOf(format: Format): string {
  const { header, linesAfterMap = 0, spaced, blankLine } = format;
  const lines = header.map((fields) =>
    `a line ${literal(fields.map((field) => field.symbol).join(" "))}`
  );
  const [floors, rows, cols] = ["floors", "rows", "cols"]
    .map((name) => fieldOf(format, name)?.symbol);
  const stack = floors ? `${floors} floors, each of ` : "";
  const spacing = spaced ? " with a space between cells" : "";
  const map = `${stack}${rows} rows of ${cols} cells${spacing}`;
  const where = blankLine === "between" ? "cases" : "each case";
  const also = floors ? ", and between floors" : "";
  const blank = ` A blank line comes ${blankLine} ${where}${also}.`;
  const parts = lines.toSpliced(lines.length - linesAfterMap, 0, map);
  return `A case is ${listed(parts)}.${blankLine ? blank : ""}`;
}

function limitsOf(format: Format): string {
  const { header, read, origin = 1 } = format;
  const sentences = header.flat().map((field) => {
    const [least, most] = field.limits.map(grouped);
    const range = least === most
      ? `always ${least}`
      : `from ${least} to ${most}`;
    const meaning = meaningOf(format, field);
    return read && !/^[A-Z]\w?$/.test(field.symbol)
      ? `T${meaning.slice(1)} is ${range}.`
      : `${field.symbol}, ${range}, is ${meaning}.`;
  });
  if (header.flat().some(({ name }) => /^(start|goal)X$/.test(name))) {
    sentences.push(
      `Rows and columns are counted from ${origin}, at the top left.`,
    );
  }
  return sentences.join(" ");
}

function amountOf(noun: string, [least, most]: readonly number[]): string {
  if (least === most) return `exactly ${count(least, noun)}`;
  if (most < Infinity) return `${least} to ${count(most, noun)}`;
  if (least > 0) return `at least ${count(least, noun)}`;
  return `${count(0, noun)} or more`;
}

/** How many of each thing a map may have. */
function amountsOf(puzzle: Puzzle): string[] {
  const { format, format: { marks } } = puzzle;
  const counts: Record<string, readonly number[]> = {
    start: [1, 1],
    goal: [1, 1],
    ...format.counts,
  };
  const rules: string[] = [];
  for (const kind of declaredKinds(puzzle)) {
    const { tile, shape, least, most, home, field, isLabelled } = kind;
    const noun = nameOf(format, tile);
    if (!field && (shape === "cell" || shape === "rigid")) {
      counts[tile] = [least, most];
    }
    if (shape === "pair") {
      rules.push(`each kind of ${noun} twice or not at all`);
    }
    if (field && isLabelled) {
      const { symbol } = fieldOf(format, field);
      rules.push(`one of each of the first ${symbol} characters for a ${noun}`);
    }
    if (typeof home === "string") {
      rules.push(`a ${nameOf(format, home)} for each ${noun}`);
    }
  }
  if (marks) rules.push(`at most ${marks.limit} ${marks.noun}`);
  const amounts = Object.keys(counts)
    .filter((tile) => alphabetOf(format).tiles.includes(tile))
    .map((tile) => amountOf(nameOf(format, tile), counts[tile]));
  return [...amounts, ...rules];
}

/** The cells of a map, and how many of each it may have. */
export function describeLegend(puzzle: Puzzle): string {
  const { format, format: { legend } } = puzzle;
  const tiles = groupBy(Object.keys(legend), (cell) => legend[cell]);
  const cells = [...tiles].map(([tile, characters]) => {
    const [typed, name] = [characters.join(""), nameOf(format, tile)];
    if (typed.length > 1) return `any of ${literal(typed)} (${name})`;
    return `${typed === " " ? "a space" : literal(typed)} (${name})`;
  });
  const amounts = listed(amountsOf(puzzle));
  return [
    `The cells are ${listed(cells)}.`,
    amounts && `A map has ${amounts}.`,
    format.walled && `Its border is all ${nameOf(format, "wall")}.`,
    format.connected && "Its open cells all join up.",
    format.solvable && "Every case has a solution.",
  ].filter(Boolean).join(" ");
}

/** What a judge file looks like, in paragraphs. */
export function describeInput(puzzle: Puzzle, legend: string): string[] {
  const { format, about } = puzzle;
  const own = about?.input ? [about.input] : [];
  const [framing, limits] = [framingOf(format), limitsOf(format)];
  if (format.read) return [framing, ...own, limits, legend];
  return [`${framing} ${layoutOf(format)}`, limits, legend, ...own];
}

/** The title, and the paragraphs of each part. */
interface Statement {
  readonly title: string;
  readonly story: readonly string[];
  readonly input: readonly string[];
  readonly output: string;
}

export interface Sample {
  readonly input: string;
  readonly answer: string;
}

const LATEX: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "×": "$\\times$",
  "≤": "$\\le$",
  "≥": "$\\ge$",
};

/** Any text, such that LaTeX sets it and obeys none of it. */
function asLatex(text: string): string {
  return printable(text.replace(/\s/g, " "))
    .replace(/[\\^~<>|×≤≥{}$&#_%]/g, (sign) => LATEX[sign] ?? `\\${sign}`)
    // These pairs would be set as dashes and quotation marks.
    .replace(/([-'`])(?=\1)|[!?](?=`)/g, "$&{}");
}

/** The samples are left out: the package's tools add them. */
export function toLatex({ title, story, input, output }: Statement): string {
  const paragraph = (text: string): string =>
    typeset(text, asLatex, (code) => `\\texttt{${code}}`);
  return [
    `\\problemname{${asLatex(title)}}`,
    ...story.map(paragraph),
    "\\section*{Input}",
    ...input.map(paragraph),
    "\\section*{Output}",
    paragraph(output),
  ].join("\n\n") + "\n";
}

export function toWebPage(
  { title, story, input, output }: Statement,
  samples: readonly Sample[],
  { seconds, megabytes }: JudgeLimits,
): string {
  const paragraph = (text: string): string =>
    `<p>${typeset(text, escaped, (code) => `<code>${code}</code>`)}</p>`;
  const listing = (heading: string, text: string): string =>
    `<div><h2>${heading}</h2><pre>\n${escaped(text)}</pre></div>`;
  const time = count(seconds, "second");
  const pairs = samples.map(({ input, answer }, i) =>
    `<div class="sample">${listing(`Sample input ${i + 1}`, input)}` +
    `${listing(`Sample output ${i + 1}`, answer)}</div>`
  );
  return filled(page, {
    title: escaped(title),
    limits: `Time limit: ${time}. Memory limit: ${megabytes} MB.`,
    story: story.map(paragraph).join("\n"),
    input: input.map(paragraph).join("\n"),
    output: paragraph(output),
    samples: pairs.join("\n"),
  });
}

/**
 * The text for a solved case and for an unsolved one, with the stand-ins where
 * numbers go. It is `undefined` unless that is all that the puzzle's code does.
 */
function outputPatterns(puzzle: Puzzle): string[] | undefined {
  const { caseOutput, costs, noSolution, about } = puzzle;
  const answer = about?.output ? undefined : puzzle.answer;
  if (costs && answer) return undefined;
  const unknown = new Proxy({}, {
    get(): never {
      throw new TypeError("the answer is more than its number");
    },
  }) as never;
  const texts = (n: number, k: number): string[] =>
    [answer ? answer(n, unknown, unknown, unknown) : `${n}`, noSolution]
      .map((line) => caseOutput ? caseOutput(line, k) : line);
  try {
    const patterns = texts(ANSWER as never, CASE as never);
    const fits = (n: number, k: number): boolean =>
      texts(n, k).every((text, i) =>
        text === patterns[i].replaceAll(ANSWER, `${n}`).replaceAll(CASE, `${k}`)
      );
    const holds = TRIED.every((n) => fits(n, 1) && fits(n, n + 2));
    return holds && patterns[0].includes(ANSWER) ? patterns : undefined;
  } catch {
    return undefined;
  }
}

function patternText(pattern: string): string {
  return pattern.split("\n").map((line) => {
    if (line === "") return "a blank line";
    if (line === ANSWER) return "the answer on a line of its own";
    return literal(line.replaceAll(ANSWER, "n").replaceAll(CASE, "k"));
  }).join(" and then ");
}

/** What to print for a case, or `undefined` if only `about.output` could say. */
export function describeOutput(puzzle: Puzzle): string | undefined {
  const { about, costs, format } = puzzle;
  const [solved, unsolved] = outputPatterns(puzzle) ?? [];
  if (!solved) return about?.output;
  const isInline = solved.split("\n")
    .some((line) => line !== ANSWER && line.includes(ANSWER));
  const where = isInline ? ", where n is the answer" : "";
  return [
    `For each case, print ${patternText(solved)}${where}.`,
    about?.output ||
    costs && `The answer is the numbers of ${costs.join(" and ")}, ` +
        "in that order, with a space between.",
    !format.solvable &&
    `If there is no solution, print ${patternText(unsolved)} instead.`,
    solved.includes(CASE) && "Cases are numbered k = 1, 2 and so on.",
  ].filter(Boolean).join(" ");
}

/** The rules' paragraphs, under the puzzle's chosen options. */
export function rulesText({ about, chosen }: Puzzle): string[] {
  const reading = about?.reading?.(chosen);
  return [...about?.rules ?? [], ...reading ? [reading] : []];
}

/** Throws a `TypeError` if the puzzle's author must first say what to print. */
export function statementOf(puzzle: Puzzle): Statement {
  const output = describeOutput(puzzle);
  if (!output) {
    throw new TypeError(
      `${puzzle.name}: what answer or caseOutput prints is more than a number in ` +
        "a fixed text, so a statement cannot know it; say what to print in about.output",
    );
  }
  const origin = puzzle.about?.origin;
  const credit = origin ? [`This problem is adapted from ${origin}.`] : [];
  return {
    title: headingOf(puzzle.name),
    story: [...rulesText(puzzle), ...credit],
    input: describeInput(puzzle, describeLegend(puzzle)),
    output,
  };
}
