// A chain, in a file that has coordinates and no map.
import { definePuzzle, type Level, type Rules } from "fewest";

function rules(level: Level): Rules<{ body: readonly number[] }> {
  const [snake] = level.pieces("body");
  return {
    start: { body: snake.cells },
    move({ body }, letter) {
      const head = level.step(body[0], letter);
      if (head < 0 || level.is(head, "wall")) return "the way is blocked";
      if (body.includes(head)) return "the snake is in its own way";
      return { body: body.map((_, i) => i === 0 ? head : body[i - 1]) };
    },
    won: ({ body }) => body[0] === snake.home,
  };
}

export default definePuzzle({
  name: "holedox",
  moves: "UDLR",
  caseOutput: (line, n) => `Case ${n}: ${line}`,
  about: {
    origin: "POJ 1324",
    summary: "bring the snake's head to the exit in the top left corner",
    rules: [
      "The head steps to a cell with no stone and no part of the snake, not " +
      "even its tail, and the body follows.",
    ],
    input: "A case is n m L, the row and column of each part of the snake " +
      "from the head on, a count of stones, and the row and column of each.",
    example: "4 5 4\n3 3\n3 2\n2 2\n2 3\n2\n1 3\n3 4\n\n0 0 0\n",
  },
  format: {
    legend: { ".": "floor", "#": "wall" },
    names: { wall: "stone" },
    framing: "zeros",
    blankLine: "after",
    header: [[
      { name: "rows", symbol: "n", limits: [1, 20] },
      { name: "cols", symbol: "m", limits: [1, 20] },
      { name: "length", symbol: "L", limits: [2, 8] },
    ]],
    read(input) {
      const [rows, cols, length] = input.numbers("rows", "cols", "length");
      const body = Array.from({ length }, () => input.cell());
      const map = Array(rows * cols).fill(".");
      for (let n = input.number([0, map.length]); n > 0; n--) {
        map[input.cell()] = "#";
      }
      return {
        rows: map.join("").match(RegExp(`.{${cols}}`, "g"))!,
        data: { body },
      };
    },
    write(level) {
      const [{ cells }] = level.pieces("body"), stones = level.cellsOf("wall");
      const place = (cell: number): string => level.coordinates(cell);
      const size = `${level.rows} ${level.cols} ${cells.length}`;
      return [size, ...cells.map(place), stones.length, ...stones.map(place)]
        .join("\n");
    },
  },
  pieces: {
    body: { tile: "snake", shape: "chain", count: "length", goal: () => 0 },
  },
  easier: "fewer pieces",
  rules,
});
