// Draws links so that they can be told apart, however many there are.

const ink = 0.25; // the share of the view that lines may cover
const stubLength = 9; // pixels

// Returns the lines on the screen, each from an end that is in sight. Links that
// join the same two points, as both ways of a friendship do, share a line.
function project(camera, ends) {
  const inSight = (x, y) => x >= 0 && y >= 0 && x <= camera.width && y <= camera.height;
  const lines = new Map();
  for (let i = 0; i < ends.length; i += 4) {
    const [a, b] = [i, i + 2].map((at) => [camera.screenX(ends[at]), camera.screenY(ends[at + 1])]);
    const [from, to] = inSight(...a) ? [a, b] : [b, a];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const key = ((a[0] - b[0] || a[1] - b[1]) < 0 ? [...a, ...b] : [...b, ...a]).map(Math.round).join();
    if (lines.has(key)) lines.get(key).links++;
    else if (Number.isFinite(length)) lines.set(key, { from, to, length, leaves: !inSight(...to), links: 1 });
  }
  return [...lines.values()];
}

// Draws at most so many pixels of a line. Far beyond the view, a canvas loses its precision.
function trace(pen, { from: [x, y], to, length }, most) {
  const share = Math.min(most / length, 1);
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(x + (to[0] - x) * share, y + (to[1] - y) * share);
  pen.stroke();
}

// Draws lines from pairs of points, in a share of the ink. If that does not do for all,
// those that leave the view are cut short, and then the last are left out.
// It returns how many it has left out, and whether it has cut any.
export function paintLinks(pen, camera, ends, colour, share) {
  const [lines, across] = [project(camera, ends), Math.hypot(camera.width, camera.height)];
  let left = share * ink * camera.width * camera.height;
  const crowded = lines.reduce((sum, line) => sum + Math.min(line.length, across / 2), 0) > left;
  const result = { omitted: 0, cut: false };
  pen.save();
  [pen.strokeStyle, pen.globalAlpha] = [colour, crowded ? 0.45 : Math.min(Math.max(14 / Math.sqrt(lines.length), 0.45), 0.9)];
  for (const line of lines.toSorted((a, b) => a.leaves - b.leaves)) {
    const most = crowded && line.leaves ? stubLength : 2 * across;
    if (crowded && left < 0) {
      result.omitted += line.links;
      continue;
    }
    trace(pen, line, most);
    left -= Math.min(line.length, most);
    result.cut ||= most === stubLength;
  }
  pen.restore();
  return result;
}

// Draws all the lines of the selected entity, the fainter the more there are.
export function paintOwnLinks(pen, camera, ends, colour) {
  pen.save();
  [pen.strokeStyle, pen.globalAlpha] = [colour, Math.min(Math.max(24 / Math.sqrt(ends.length), 0.16), 0.9)];
  for (const line of project(camera, ends)) trace(pen, line, line.leaves ? 1e6 : Infinity);
  pen.restore();
}
