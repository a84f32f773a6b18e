// Three puzzles of many pieces, solved from their text, sharing no code with the examples.
type Spot = number[];
const WAYS = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const same = (a: Spot, b: Spot) => a[0] === b[0] && a[1] === b[1];

function fewest(
  start: Spot[],
  next: (state: Spot[]) => Spot[][],
  won: (state: Spot[]) => boolean,
) {
  const seen = new Set([`${start}`]);
  for (let layer = [start], moves = 0; layer.length > 0; moves++) {
    if (layer.some(won)) return moves;
    layer = layer.flatMap(next).filter((state) =>
      seen.size < seen.add(`${state}`).size
    );
  }
  return null;
}

function halloween(text: string) {
  const rows = text.split("\n").slice(1, -2);
  const find = (marks: string) =>
    [...marks].flatMap((mark) =>
      rows.flatMap((row, r) =>
        row.includes(mark) ? [[r, row.indexOf(mark)]] : []
      )
    );
  return fewest(
    find("abc"),
    (ghosts) =>
      ghosts.reduce<Spot[][]>(
        (states, [r, c]) =>
          states.flatMap((state) =>
            [[0, 0], ...WAYS].filter(([dr, dc]) => rows[r + dr][c + dc] !== "#")
              .map(([dr, dc]) => [...state, [r + dr, c + dc]])
          ),
        [[]],
      ).filter((to) =>
        to.every((a, i) =>
          to.every((b, j) =>
            i === j ||
            !same(a, b) && !(same(a, ghosts[j]) && same(b, ghosts[i]))
          )
        )
      ),
    (ghosts) => `${ghosts}` === `${find("ABC")}`,
  );
}

function holedox(text: string) {
  const [[rows, cols, length], ...lines] = text.trim().split("\n").map((line) =>
    line.split(" ").map(Number)
  );
  const stones = lines.slice(length + 1, length + 1 + lines[length][0]);
  return fewest(
    lines.slice(0, length),
    (body) =>
      WAYS.map(([dr, dc]) => [body[0][0] + dr, body[0][1] + dc])
        .filter(([r, c]) => r > 0 && c > 0 && r <= rows && c <= cols)
        .filter((head) =>
          ![...body, ...stones].some((spot) => same(spot, head))
        )
        .map((head) => [head, ...body.slice(0, -1)]),
    (body) => same(body[0], [1, 1]),
  );
}

function ricochet(text: string) {
  const lines = text.trim().split("\n");
  const spots = lines.slice(1 + parseInt(lines[0])).map((line) =>
    line.split(" ").map(Number)
  );
  const target = spots.pop()!;
  const sorted = ([red, ...rest]: Spot[]) => [red, ...rest.sort()];
  return fewest(
    spots,
    (robots) =>
      robots.flatMap((from, i) =>
        WAYS.map(([dr, dc], way) => {
          let [r, c] = from;
          while (
            !(parseInt(lines[r][c - 1], 16) >> way & 1) &&
            !robots.some((one) => same(one, [r + dr, c + dc]))
          ) {
            [r, c] = [r + dr, c + dc];
          }
          return sorted(robots.with(i, [r, c]));
        })
      ),
    ([red]) => same(red, target),
  );
}

export const fewestFor: Record<string, (text: string) => number | null> = {
  halloween,
  holedox,
  ricochet,
};
