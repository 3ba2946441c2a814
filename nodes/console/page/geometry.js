// Between the base frame and the screen.

/** A point's pixel in a camera's picture, or null if it is behind the camera. */
export function project(projection, [x, y, z]) {
  const [u, v, depth] = projection.map((row) => row[0] * x + row[1] * y + row[2] * z + row[3]);
  return depth > 0.02 ? [u / depth, v / depth] : null;
}

let right = null;

/** The base's axes that lie nearest to the first camera's right and away, so all views and the pad agree.
 * They are found once: that camera may ride on the arm, and the pad must not turn during a jog. */
export function bearings(scene) {
  const across = scene?.cameras[0]?.projection;
  if (across && !right) {
    // How the pixel's column changes with x and with y, at the middle of the table.
    const column = project(across, [0.5, 0, 0])?.[0] ?? 0;
    const [x, y] = [0, 1].map((axis) => across[0][axis] - column * across[2][axis]);
    right = Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0, 0] : [0, Math.sign(y) || 1, 0];
  }
  const [x, y] = right ?? [0, 1];
  return { right: [x, y, 0], away: [-y, x, 0] };
}
