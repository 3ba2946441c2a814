// Between the base frame and the screen.

/** A point's pixel in a camera's picture, or null if it is behind the camera. */
export function project(projection, [x, y, z]) {
  const [u, v, depth] = projection.map((row) => row[0] * x + row[1] * y + row[2] * z + row[3]);
  return depth > 0.02 ? [u / depth, v / depth] : null;
}

/** The base's axes that lie nearest to the external camera's right and away, so all views and the pad agree. */
export function bearings(scene) {
  const across = scene?.cameras[0]?.projection;
  let right = [0, 1, 0];
  if (across) {
    // How the pixel's column changes with x and with y, at the middle of the table.
    const column = project(across, [0.5, 0, 0])?.[0] ?? 0;
    const [x, y] = [0, 1].map((axis) => across[0][axis] - column * across[2][axis]);
    right = Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0, 0] : [0, Math.sign(y) || 1, 0];
  }
  return { right, away: [-right[1], right[0], 0] };
}
