// A puzzle's statement: its format and output put into sentences, and set as LaTeX
// for a problem package or as a web page.
import { closingOf, fieldOf, nameOf } from "../solvers/engine/legend.ts";
import { count, groupBy, grouped, printable } from "../solvers/engine/text.ts";
import type { Format, JudgeLimits, Puzzle } from "../solvers/engine/types.ts";
import { declaredKinds } from "../solvers/engine/pieces.ts";
import { meaningOf } from "../solvers/format/bare_maps.ts";
import { escaped, filled, headingOf } from "./markup.ts";
import page from "./statement.html" with { type: "text" };

/** Text that is typed or printed just as it stands. */
interface Literal {
  readonly literal: string;
}

export type Paragraph = readonly (string | Literal)[];

/** Stand in for an answer and a case's number. No judge prints these characters. */
const [ANSWER, CASE] = ["\x01", "\x02"];
/** The numbers on which a pattern must give what the puzzle itself prints. */
const TRIED: readonly number[] = [
  ...Array(2001).keys(),
  ...Array.from({ length: 9 }, (_, power) => 9_999 * 10 ** power + 1),
];

function listed(items: readonly Paragraph[]): Paragraph {
  return items.flatMap((item, i) => [
    i === 0 ? "" : i < items.length - 1 ? ", " : " and ",
    ...item,
  ]);
}

function framingOf(format: Format): Paragraph {
  const { framing, maxCases } = format;
  const closing = closingOf(format);
  if (maxCases === 1 && framing === "end-of-file" && !closing) {
    return ["The input is one case."];
  }
  const most = maxCases ? ` There are at most ${grouped(maxCases)}.` : "";
  if (framing === "count") {
    return [`The first line has the number of cases.${most}`];
  }
  const end = closing
    ? ["up to a line ", { literal: closing }]
    : ["to the end of the file"];
  return ["Cases follow one another ", ...end, `.${most}`];
}

function layoutOf(format: Format): Paragraph {
  const { header, linesAfterMap = 0, spaced, blankLine } = format;
  const lines = header.map((fields): Paragraph => [
    "a line ",
    { literal: fields.map((field) => field.symbol).join(" ") },
  ]);
  const symbol = (name: string): string => fieldOf(format, name).symbol;
  const floors = fieldOf(format, "floors")
    ? `${symbol("floors")} floors, each of `
    : "";
  const map = `${floors}${symbol("rows")} rows of ${symbol("cols")} cells` +
    (spaced ? " with a space between cells" : "");
  const where = blankLine === "between" ? "cases" : "each case";
  const also = floors && ", and between floors";
  const blank = blankLine
    ? ` A blank line comes ${blankLine} ${where}${also}.`
    : "";
  const parts = lines.toSpliced(lines.length - linesAfterMap, 0, [map]);
  return ["A case is ", ...listed(parts), `.${blank}`];
}

function limitsOf(format: Format): Paragraph {
  const fields = format.header.flat();
  const sentences = fields.map((field) => {
    const [least, most] = field.limits.map(grouped);
    const range = least === most
      ? `always ${least}`
      : `from ${least} to ${most}`;
    const meaning = meaningOf(format, field);
    return format.read && !/^[A-Z]\w?$/.test(field.symbol)
      ? `T${meaning.slice(1)} is ${range}.`
      : `${field.symbol}, ${range}, is ${meaning}.`;
  });
  if (fields.some(({ name }) => /^(start|goal)X$/.test(name))) {
    const first = format.origin ?? 1;
    sentences.push(
      `Rows and columns are counted from ${first}, at the top left.`,
    );
  }
  return [sentences.join(" ")];
}

/** The cells of a map, and how many of each it may have. */
export function describeLegend(puzzle: Puzzle): Paragraph {
  const { format } = puzzle;
  const { legend, marks, walled } = format;
  const cells = [...groupBy(Object.keys(legend), (cell) => legend[cell])]
    .map(([tile, characters]): Paragraph => [
      ...characters.length > 1 ? ["any of "] : [],
      characters.join("") === " "
        ? "a space"
        : { literal: characters.join("") },
      ` (${nameOf(format, tile)})`,
    ]);
  const tiles = Object.values(legend).flatMap((tile) => tile.split(" on "));
  const kinds = declaredKinds(puzzle);
  const counts: Record<string, readonly number[]> = {
    start: [1, 1],
    goal: [1, 1],
    ...format.counts,
  };
  for (const { tile, shape, least, most, field } of kinds) {
    if (!field && (shape === "cell" || shape === "rigid")) {
      counts[tile] = [least, most];
    }
  }
  const amounts = Object.entries(counts)
    .filter(([tile]) => tiles.includes(tile))
    .map(([tile, [least, most]]): Paragraph => {
      const noun = nameOf(format, tile);
      if (least === most) return [`exactly ${count(least, noun)}`];
      if (most < Infinity) return [`${least} to ${count(most, noun)}`];
      if (least > 0) return [`at least ${count(least, noun)}`];
      return [`${count(0, noun)} or more`];
    });
  for (const { tile, shape, home, field, isLabelled } of kinds) {
    const noun = nameOf(format, tile);
    if (shape === "pair") {
      amounts.push([`each kind of ${noun} twice or not at all`]);
    }
    if (field && isLabelled) {
      const { symbol } = fieldOf(format, field);
      amounts.push([
        `one of each of the first ${symbol} characters for a ${noun}`,
      ]);
    }
    if (typeof home === "string") {
      amounts.push([`a ${nameOf(format, home)} for each ${noun}`]);
    }
  }
  if (marks) amounts.push([`at most ${marks.limit} ${marks.noun}`]);
  return [
    "The cells are ",
    ...listed(cells),
    ".",
    ...amounts.length > 0 ? [" A map has ", ...listed(amounts), "."] : [],
    walled ? ` Its border is all ${nameOf(format, "wall")}.` : "",
    format.connected ? " Its open cells all join up." : "",
    format.solvable ? " Every case has a solution." : "",
  ];
}

/** What a judge file looks like. */
export function describeInput(
  puzzle: Puzzle,
  legend: Paragraph = describeLegend(puzzle),
): Paragraph[] {
  const { format, about } = puzzle;
  const own = about?.input ? [[about.input]] : [];
  const framing = framingOf(format);
  return format.read ? [framing, ...own, limitsOf(format), legend] : [
    [...framing, " ", ...layoutOf(format)],
    limitsOf(format),
    legend,
    ...own,
  ];
}

interface Statement {
  readonly title: string;
  readonly story: readonly Paragraph[];
  readonly input: readonly Paragraph[];
  readonly output: readonly Paragraph[];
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

/** Each paragraph as one string, with its words and its literals set by these functions. */
export function typeset(
  all: readonly Paragraph[],
  words: (text: string) => string,
  code: (typeset: string) => string,
): string[] {
  const set = (part: string | Literal): string =>
    typeof part === "string" ? words(part) : code(words(part.literal));
  return all.map((parts) => parts.map(set).join(""));
}

/** The samples are left out: the package's tools add them. */
export function toLatex({ title, story, input, output }: Statement): string {
  const paragraphs = (all: readonly Paragraph[]): string[] =>
    typeset(all, asLatex, (text) => `\\texttt{${text}}`);
  return [
    `\\problemname{${asLatex(title)}}`,
    ...paragraphs(story),
    "\\section*{Input}",
    ...paragraphs(input),
    "\\section*{Output}",
    ...paragraphs(output),
  ].join("\n\n") + "\n";
}

export function toWebPage(
  { title, story, input, output }: Statement,
  samples: readonly Sample[],
  { seconds, megabytes }: JudgeLimits,
): string {
  const paragraphs = (all: readonly Paragraph[]): string =>
    typeset(all, escaped, (text) => `<code>${text}</code>`)
      .map((text) => `<p>${text}</p>`).join("\n");
  const listing = (heading: string, text: string): string =>
    `<div><h2>${heading}</h2><pre>\n${escaped(text)}</pre></div>`;
  const time = count(seconds, "second");
  const pairs = samples.map(({ input, answer }, i) =>
    listing(`Sample input ${i + 1}`, input) +
    listing(`Sample output ${i + 1}`, answer)
  );
  return filled(page, {
    title: escaped(title),
    limits: `Time limit: ${time}. Memory limit: ${megabytes} MB.`,
    story: paragraphs(story),
    input: paragraphs(input),
    output: paragraphs(output),
    samples: pairs.map((pair) => `<div class="sample">${pair}</div>`).join(
      "\n",
    ),
  });
}

/**
 * The text for a solved case and for an unsolved one, with the stand-ins where
 * numbers go. It is `undefined` unless that is all that the puzzle's code does.
 */
function outputPatterns(
  { answer, caseOutput, costs, noSolution, about }: Puzzle,
): string[] | undefined {
  const unknown = new Proxy({}, {
    get(): never {
      throw new TypeError("the answer is more than its number");
    },
  }) as never;
  const line = (moves: number): string =>
    answer && !about?.output
      ? answer(moves, unknown, unknown, unknown)
      : `${moves}`;
  const framed = caseOutput ?? ((line: string): string => line);
  try {
    const patterns = [line(ANSWER as never), noSolution].map((text) =>
      framed(text, CASE as never)
    );
    const fill = (pattern: string, n: number, k: number): string =>
      pattern.replaceAll(ANSWER, `${n}`).replaceAll(CASE, `${k}`);
    const holds = patterns[0].includes(ANSWER) &&
      !(costs && answer && !about?.output) &&
      TRIED.every((n) =>
        [1, n + 2].every((k) =>
          framed(line(n), k) === fill(patterns[0], n, k) &&
          framed(noSolution, k) === fill(patterns[1], n, k)
        )
      );
    return holds ? patterns : undefined;
  } catch {
    return undefined;
  }
}

/** What to print for a case, or `undefined` if only `about.output` could say. */
export function describeOutput(puzzle: Puzzle): Paragraph | undefined {
  const own = puzzle.about?.output;
  const patterns = outputPatterns(puzzle);
  if (!patterns) return own ? [own] : undefined;
  const [solved, unsolved] = patterns;
  const inWords = (line: string): string | Literal => {
    if (line === "") return "a blank line";
    if (line === ANSWER) return "the answer on a line of its own";
    return { literal: line.replaceAll(ANSWER, "n").replaceAll(CASE, "k") };
  };
  const lines = (pattern: string): Paragraph =>
    pattern.split("\n").flatMap((
      line,
      i,
    ) => [i > 0 ? " and then " : "", inWords(line)]);
  const isInline = solved.split("\n").some((line) =>
    line !== ANSWER && line.includes(ANSWER)
  );
  const costs = puzzle.costs && !own
    ? ` The answer is the numbers of ${puzzle.costs.join(" and ")}, in that ` +
      "order, with a space between."
    : "";
  return [
    "For each case, print ",
    ...lines(solved),
    `${isInline ? ", where n is the answer" : ""}.${own ? ` ${own}` : costs}`,
    ...puzzle.format.solvable
      ? []
      : [" If there is no solution, print ", ...lines(unsolved), " instead."],
    solved.includes(CASE) ? " Cases are numbered k = 1, 2 and so on." : "",
  ];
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
    story: [...rulesText(puzzle), ...credit].map((text) => [text]),
    input: describeInput(puzzle),
    output: [output],
  };
}
