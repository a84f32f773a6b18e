// The script of `toHtml`'s page. `deno task viewer` bundles it.
import type { ViewerData } from "../render/viewer_data.ts";
import { LARGEST_CELL } from "./board/camera.ts";
import { prefersCalm } from "./board/motion.ts";
import { MOST_SIDE_TO_TURN, Playback } from "./playback/playback.ts";

function element<T extends HTMLElement>(selector: string): T {
  return document.querySelector(selector)!;
}

const data: ViewerData = JSON.parse(element("#data").textContent);
const { board, moments, looks, search, split } = data;
const playback = new Playback(board);
const { stage, controls, status, legend } = playback;
const turning = element<HTMLInputElement>("#turning input");
const turns = looks.some(([scene]) => scene.turns);
const side = Math.max(board.rows, board.cols);
const hasMoves = moments.length > 1;

function choose(byMove: boolean, position = 0): void {
  element("#by-move").setAttribute("aria-pressed", `${byMove}`);
  element("#by-layer").setAttribute("aria-pressed", `${!byMove}`);
  element("#turning").hidden = !byMove || !turns;
  element("#extent").hidden = byMove;
  if (byMove) playback.showMoves(data, turning.checked, position);
  else playback.showSearch(search!, { split, position });
}

/** Gives the stage the map's shape, so that a low map leaves no gap. */
function layOut(): void {
  const [across, down] = turning.checked
    ? [side, side]
    : [board.cols, board.rows];
  const isSplit = split && search?.panels.length;
  const isSquare = isSplit || side > 2 * MOST_SIDE_TO_TURN && down > 8;
  const shape = isSquare ? "1" : `${across + 0.5} / ${down + 0.5}`;
  const tallest = isSplit ? "100vh" : `${down * LARGEST_CELL + 18}px`;
  stage.style.setProperty("--shape", shape);
  stage.style.setProperty("--tallest", tallest);
}

addEventListener("keydown", (event) => playback.onKey(event));
addEventListener("keyup", (event) => playback.onKey(event));
element("#by-move").onclick = () => choose(true);
element("#by-layer").onclick = () => choose(false);
turning.onchange = () => {
  layOut();
  choose(true, playback.position);
};
turning.checked = turns && !prefersCalm() && side <= MOST_SIDE_TO_TURN;
element("#by-move").hidden = element("#by-layer").hidden = !hasMoves || !search;
controls.hidden = element("#keys").hidden = !hasMoves && !search;
element("#letters").hidden = !hasMoves;
element("#choices").append(playback.filter);
element("#choices").after(stage, controls, status, legend);
element("#still").remove();
element("main").hidden = false;
layOut();
choose(!search || hasMoves && data.begin === "moves");
