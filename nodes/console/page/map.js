// The view from above: the shield's map with what it has not seen, the zones, the arm and both paths.
import { bearings } from "./geometry.js";
import { FONT, begin, colour, disc, dots, line, paths } from "./painting.js";

const CENTRE = [0.4, 0];
const SPAN_M = 1.25;
const UNKNOWN_M = 0.04;

function frame(canvas, scene) {
  const { right, away } = bearings(scene);
  const middle = [canvas.clientWidth / 2, canvas.clientHeight / 2];
  return { right, away, middle, scale: (2 * Math.min(...middle)) / SPAN_M };
}

/** The x and y on the table under a click. */
export function spotUnder({ target, offsetX, offsetY }, scene) {
  const { right, away, middle, scale } = frame(target, scene);
  return CENTRE.map((at, axis) => at + (right[axis] * (offsetX - middle[0]) + away[axis] * (middle[1] - offsetY)) / scale);
}

export function drawMap(canvas, scene, setup, layers) {
  const { context, width, height } = begin(canvas);
  const { right, away, middle, scale } = frame(canvas, scene);
  const along = (axis, [x, y]) => scale * (axis[0] * (x - CENTRE[0]) + axis[1] * (y - CENTRE[1]));
  const place = (point) => [middle[0] + along(right, point), middle[1] - along(away, point)];

  if (layers.unknown) dots(context, scene.unknown, place, colour("unknown"), UNKNOWN_M * scale + 1);
  context.fillStyle = "#19212c";
  for (let at = -1.5; at < 1.55; at += 0.1) {
    const [x, y] = place([at, at]).map(Math.round);
    context.fillRect(x, 0, 1, height);
    context.fillRect(0, y, width, 1);
  }
  context.font = FONT;
  for (const [zones, tone] of [[setup.keep_out, "danger"], [setup.guard_zones, "warning"]]) {
    for (const { name, low, high } of zones) {
      line(context, [low, [low[0], high[1]], high, [high[0], low[1]], low], place, colour(tone), 1, [4, 3]);
      Object.assign(context, { fillStyle: colour(tone), textAlign: "center" });
      context.fillText(name, ...place([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2]));
    }
  }
  dots(context, scene.things, place, "#5d6b82", 0.011 * scale);
  if (layers.obstacles) dots(context, scene.obstacles, place, colour("danger"), 0.012 * scale);
  disc(context, place([0, 0]), 0.075 * scale, "#2a3444");
  line(context, scene.links, place, "#c9d4e466", 0.06 * scale);
  paths(context, scene, place, layers);
  disc(context, place(scene.arm.tool), 4.5, "#fff");
}
