// Each camera with its masks, obstacles and paths, and the choice of layers.
import { $, element, write } from "./dom.js";
import { project } from "./geometry.js";
import { live, onChange } from "./live.js";
import { drawMap } from "./map.js";
import { FONT, begin, colour, dots, paths } from "./painting.js";

const LABELLED_FROM_PX = 380;
const scratch = new OffscreenCanvas(1, 1);
let drawn = null;
let drawing = false;

const figures = new Map();

function enlarge(figure) {
  for (const other of $("views").children) other.classList.toggle("large", other === figure);
}

$("map").querySelector("button").onclick = () => enlarge($("map"));

/** A camera gets its tile with its first picture. The small tiles stand in one column, or from four on in two. */
function addFigure(name) {
  const caption = `${name[0].toUpperCase()}${name.slice(1).replaceAll("_", " ")} camera`;
  const button = element("button", { title: "Show this one large", onclick: () => enlarge(figure) }, caption);
  const parts = [element("canvas"), element("figcaption", {}, button), element("p", { className: "veil" }, "No picture yet")];
  const figure = element("figure", { dataset: { camera: name } }, ...parts);
  figures.set(name, figure);
  $("map").before(figure);
  if (figures.size === 1) enlarge(figure);
  const columns = Math.ceil(figures.size / 3);
  const rows = Math.ceil(figures.size / columns);
  layOut("rows", rows);
  layOut("across", rows + columns);
}

const layOut = (name, value) => $("views").parentElement.style.setProperty(`--${name}`, value);

onChange(async ({ scene }) => {
  if (!scene || scene === drawn || drawing || $("operate").hidden) return;
  [drawn, drawing] = [scene, true];
  const layers = Object.fromEntries([...$("layers").querySelectorAll("input")].map((box) => [box.name, box.checked]));
  for (const { name } of scene.cameras) if (!figures.has(name)) addFigure(name);
  for (const [name, { lastChild: veil }] of figures) {
    if (scene.cameras.some((camera) => camera.name === name)) continue;
    veil.hidden = false;
    write(veil, "No picture");
  }
  try {
    await Promise.all(scene.cameras.map((camera) => drawCamera(camera, scene, layers)));
    drawMap($("map").firstChild, scene, live.setup, layers);
  } finally {
    drawing = false;
  }
});

function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return createImageBitmap(new Blob([bytes]));
}

/** Without a GPU, enlarging is the costly part, so the two are joined while they are small. */
function overlaid(picture, masks) {
  const canvas = Object.assign(scratch, { width: picture.width, height: picture.height });
  for (const layer of [picture, masks]) canvas.getContext("2d").drawImage(layer, 0, 0);
  return canvas;
}

async function drawCamera(camera, scene, layers) {
  const [picture, masks] = await Promise.all([decode(camera.picture), decode(camera.masks)]);
  const figure = figures.get(camera.name);
  if (camera === scene.cameras[0]) layOut("aspect", picture.width / picture.height);
  const { context, width, height } = begin(figure.firstChild);
  const scale = Math.min(width / picture.width, height / picture.height);
  const size = [picture.width * scale, picture.height * scale];
  const corner = [(width - size[0]) / 2, (height - size[1]) / 2];
  const onCanvas = (pixel) => pixel && pixel.map((value, axis) => corner[axis] + (value + 0.5) * scale);
  const place = (point) => onCanvas(project(camera.projection, point));

  context.save();
  context.beginPath();
  context.rect(...corner, ...size);
  context.clip();
  context.drawImage(layers.masks ? overlaid(picture, masks) : picture, ...corner, ...size);
  if (layers.obstacles) dots(context, scene.obstacles, place, `${colour("danger")}cc`, Math.max(size[0] / 190, 2));
  if (layers.masks && size[0] >= LABELLED_FROM_PX) {
    const taken = [];
    for (const label of camera.labels.toSorted((a, b) => b.y - a.y)) {
      tag(context, label, onCanvas([label.x, label.y]), scene, taken);
    }
  }
  paths(context, scene, place, layers);
  context.restore();
  picture.close();
  masks.close();
  figure.lastChild.hidden = camera.age_s < 1;
  write(figure.lastChild, "This picture is old");
}

/** The target's and the destination's tags are filled. Each rises above those in `taken` that it would cover. */
function tag(context, label, [x, y], scene, taken) {
  const chosen = scene.owner !== "nobody" && [scene.target, scene.destination].includes(label.name);
  Object.assign(context, { font: FONT, textAlign: "center", textBaseline: "middle" });
  const width = context.measureText(label.name).width + 12;
  for (const other of taken) {
    if (Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < 20) y = other.y - 20;
  }
  taken.push({ x, y, width });
  context.beginPath();
  context.roundRect(x - width / 2, y - 25, width, 18, 5);
  context.fillStyle = chosen ? label.colour : "#0c1016cc";
  context.fill();
  context.fillStyle = chosen ? "#0c1016" : label.colour;
  context.fillText(label.name, x, y - 15.5);
}
