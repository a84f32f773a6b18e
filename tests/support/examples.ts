import bloxorz from "../../examples/bloxorz.ts";
import fifteen from "../../examples/fifteen.ts";
import halloween from "../../examples/halloween.ts";
import holedox from "../../examples/holedox.ts";
import keyTask from "../../examples/key_task.ts";
import pushingBoxes from "../../examples/pushing_boxes.ts";
import rescue from "../../examples/rescue.ts";
import ricochet from "../../examples/ricochet.ts";
import rushHour from "../../examples/rush_hour.ts";
import sokoban from "../../examples/sokoban.ts";

export const EXAMPLES = [
  bloxorz,
  fifteen,
  halloween,
  holedox,
  keyTask,
  pushingBoxes,
  rescue,
  ricochet,
  rushHour,
  sokoban,
];
