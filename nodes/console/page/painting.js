// The marks that all three views share. `place` takes a point of the base frame to the canvas, or to null.
const style = getComputedStyle(document.documentElement);
export const colour = (name) => style.getPropertyValue(`--${name}`);
export const FONT = `500 12px ${style.fontFamily}`;

/** A cleared context whose unit is the CSS pixel. */
export function begin(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return { context, width, height };
}

export function dots(context, points, place, fill, size) {
  context.fillStyle = fill;
  const side = Math.max(Math.round(size), 1); // whole pixels need no smoothing
  for (const spot of points.map(place)) {
    if (spot) context.fillRect(Math.round(spot[0] - side / 2), Math.round(spot[1] - side / 2), side, side);
  }
}

export function line(context, points, place, stroke, width, dashes = []) {
  context.beginPath();
  for (const spot of points.map(place)) if (spot) context.lineTo(...spot);
  Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineJoin: "round" });
  context.lineCap = dashes.length ? "butt" : "round";
  context.setLineDash(dashes);
  context.stroke();
  context.setLineDash([]);
}

export function disc(context, spot, radius, fill) {
  if (!spot) return;
  context.beginPath();
  context.arc(...spot, radius, 0, 2 * Math.PI);
  context.fillStyle = fill;
  context.fill();
}

/** The proposal lies on top and is thinner, so both show where they agree. */
export function paths(context, scene, place, layers) {
  if (layers.released && scene.released.length) {
    const path = [scene.arm.tool, ...scene.released];
    line(context, path, place, "#0c101699", 10);
    line(context, path, place, colour("good"), 7);
  }
  if (layers.proposed && scene.proposed.length) {
    const path = [scene.arm.tool, ...scene.proposed];
    line(context, path, place, "#0c1016", 4);
    line(context, path, place, colour("warning"), 2.5, [6, 4]);
    disc(context, place(path.at(-1)), 4, colour("warning"));
  }
}
