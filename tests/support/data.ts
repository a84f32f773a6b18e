// deno-fmt-ignore-file
// Text imports need no permission, so bare `deno test` can read these files.
import { findPuzzle } from "fewest";
import in0 from "../../data/curling/block-next-to-stone.in" with { type: "text" };
import ans0 from "../../data/curling/block-next-to-stone.ans" with { type: "text" };
import in1 from "../../data/curling/eleven-throws.in" with { type: "text" };
import ans1 from "../../data/curling/eleven-throws.ans" with { type: "text" };
import in2 from "../../data/curling/sample.in" with { type: "text" };
import ans2 from "../../data/curling/sample.ans" with { type: "text" };
import in3 from "../../data/curling/tall-board.in" with { type: "text" };
import ans3 from "../../data/curling/tall-board.ans" with { type: "text" };
import in4 from "../../data/curling/ten-throws.in" with { type: "text" };
import ans4 from "../../data/curling/ten-throws.ans" with { type: "text" };
import in5 from "../../data/dating/no-waiting.in" with { type: "text" };
import ans5 from "../../data/dating/no-waiting.ans" with { type: "text" };
import in6 from "../../data/dating/odd-period.in" with { type: "text" };
import ans6 from "../../data/dating/odd-period.ans" with { type: "text" };
import in7 from "../../data/dating/paces-to-pass-time.in" with { type: "text" };
import ans7 from "../../data/dating/paces-to-pass-time.ans" with { type: "text" };
import in8 from "../../data/dating/sample.in" with { type: "text" };
import ans8 from "../../data/dating/sample.ans" with { type: "text" };
import in9 from "../../data/dating/two-stones-in-a-row.in" with { type: "text" };
import ans9 from "../../data/dating/two-stones-in-a-row.ans" with { type: "text" };
import in10 from "../../data/dating/wrong-parity.in" with { type: "text" };
import ans10 from "../../data/dating/wrong-parity.ans" with { type: "text" };
import in11 from "../../data/mine-labyrinth/corner-gives-cover.in" with { type: "text" };
import ans11 from "../../data/mine-labyrinth/corner-gives-cover.ans" with { type: "text" };
import in12 from "../../data/mine-labyrinth/destroyed-wall-is-no-cover.in" with { type: "text" };
import ans12 from "../../data/mine-labyrinth/destroyed-wall-is-no-cover.ans" with { type: "text" };
import in13 from "../../data/mine-labyrinth/five-cells-away.in" with { type: "text" };
import ans13 from "../../data/mine-labyrinth/five-cells-away.ans" with { type: "text" };
import in14 from "../../data/mine-labyrinth/four-cells-is-too-near.in" with { type: "text" };
import ans14 from "../../data/mine-labyrinth/four-cells-is-too-near.ans" with { type: "text" };
import in15 from "../../data/mine-labyrinth/mine-beats-detour.in" with { type: "text" };
import ans15 from "../../data/mine-labyrinth/mine-beats-detour.ans" with { type: "text" };
import in16 from "../../data/mine-labyrinth/sample.in" with { type: "text" };
import ans16 from "../../data/mine-labyrinth/sample.ans" with { type: "text" };
import in17 from "../../data/mine-labyrinth/sample-on-one-line.in" with { type: "text" };
import ans17 from "../../data/mine-labyrinth/sample-on-one-line.ans" with { type: "text" };
import in18 from "../../data/mine-labyrinth/shorter-way-back.in" with { type: "text" };
import ans18 from "../../data/mine-labyrinth/shorter-way-back.ans" with { type: "text" };
import in19 from "../../data/mine-labyrinth/walking-far-is-not-enough.in" with { type: "text" };
import ans19 from "../../data/mine-labyrinth/walking-far-is-not-enough.ans" with { type: "text" };
import in20 from "../../data/never-end/exit-in-ceiling.in" with { type: "text" };
import ans20 from "../../data/never-end/exit-in-ceiling.ans" with { type: "text" };
import in21 from "../../data/never-end/exit-in-floor.in" with { type: "text" };
import ans21 from "../../data/never-end/exit-in-floor.ans" with { type: "text" };
import in22 from "../../data/never-end/exit-walled-off.in" with { type: "text" };
import ans22 from "../../data/never-end/exit-walled-off.ans" with { type: "text" };
import in23 from "../../data/never-end/falls-past-side-exit.in" with { type: "text" };
import ans23 from "../../data/never-end/falls-past-side-exit.ans" with { type: "text" };
import in24 from "../../data/never-end/sample.in" with { type: "text" };
import ans24 from "../../data/never-end/sample.ans" with { type: "text" };
import in25 from "../../data/swipe-bo/endless-loop.in" with { type: "text" };
import ans25 from "../../data/swipe-bo/endless-loop.ans" with { type: "text" };
import in26 from "../../data/swipe-bo/exit-before-key.in" with { type: "text" };
import ans26 from "../../data/swipe-bo/exit-before-key.ans" with { type: "text" };
import in27 from "../../data/swipe-bo/key-then-exit-in-one-swipe.in" with { type: "text" };
import ans27 from "../../data/swipe-bo/key-then-exit-in-one-swipe.ans" with { type: "text" };
import in28 from "../../data/swipe-bo/last-key-inside-loop.in" with { type: "text" };
import ans28 from "../../data/swipe-bo/last-key-inside-loop.ans" with { type: "text" };
import in29 from "../../data/swipe-bo/rests-on-locked-exit.in" with { type: "text" };
import ans29 from "../../data/swipe-bo/rests-on-locked-exit.ans" with { type: "text" };
import in30 from "../../data/swipe-bo/sample.in" with { type: "text" };
import ans30 from "../../data/swipe-bo/sample.ans" with { type: "text" };
import in31 from "../../data/swipe-bo/sign-faces-wall.in" with { type: "text" };
import ans31 from "../../data/swipe-bo/sign-faces-wall.ans" with { type: "text" };
import in32 from "../../data/swipe-bo/slides-off-map.in" with { type: "text" };
import ans32 from "../../data/swipe-bo/slides-off-map.ans" with { type: "text" };

export const dataFiles = [
  ["curling/block-next-to-stone", in0, ans0],
  ["curling/eleven-throws", in1, ans1],
  ["curling/sample", in2, ans2],
  ["curling/tall-board", in3, ans3],
  ["curling/ten-throws", in4, ans4],
  ["dating/no-waiting", in5, ans5],
  ["dating/odd-period", in6, ans6],
  ["dating/paces-to-pass-time", in7, ans7],
  ["dating/sample", in8, ans8],
  ["dating/two-stones-in-a-row", in9, ans9],
  ["dating/wrong-parity", in10, ans10],
  ["mine-labyrinth/corner-gives-cover", in11, ans11],
  ["mine-labyrinth/destroyed-wall-is-no-cover", in12, ans12],
  ["mine-labyrinth/five-cells-away", in13, ans13],
  ["mine-labyrinth/four-cells-is-too-near", in14, ans14],
  ["mine-labyrinth/mine-beats-detour", in15, ans15],
  ["mine-labyrinth/sample", in16, ans16],
  ["mine-labyrinth/sample-on-one-line", in17, ans17],
  ["mine-labyrinth/shorter-way-back", in18, ans18],
  ["mine-labyrinth/walking-far-is-not-enough", in19, ans19],
  ["never-end/exit-in-ceiling", in20, ans20],
  ["never-end/exit-in-floor", in21, ans21],
  ["never-end/exit-walled-off", in22, ans22],
  ["never-end/falls-past-side-exit", in23, ans23],
  ["never-end/sample", in24, ans24],
  ["swipe-bo/endless-loop", in25, ans25],
  ["swipe-bo/exit-before-key", in26, ans26],
  ["swipe-bo/key-then-exit-in-one-swipe", in27, ans27],
  ["swipe-bo/last-key-inside-loop", in28, ans28],
  ["swipe-bo/rests-on-locked-exit", in29, ans29],
  ["swipe-bo/sample", in30, ans30],
  ["swipe-bo/sign-faces-wall", in31, ans31],
  ["swipe-bo/slides-off-map", in32, ans32],
].map(([name, input, answer]) => (
  { name, puzzle: findPuzzle(name.split("/")[0])!, input, answer }
));

export const samples = dataFiles.filter(({ name }) => name.endsWith("/sample"));
