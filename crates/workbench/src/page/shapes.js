// The places under a line and within a box, and the outline of a painted set.

import { clamp, Grid } from "../../../render/src/page/js/places.js";

/** @import {Camera} from "../../../render/src/page/js/camera.js" */
/** @import {Places, Point} from "../../../render/src/page/js/places.js" */
/** @import {Runs} from "./runs.js" */

/** A stroke takes the nodes that are this many pixels away. */
const NODE_REACH = 12;
/** In pixels, round a painted node. */
const PAINT_RADIUS = 9;
const PAINT_LINE_WIDTH = 2;
/** A result shows through the paint. */
const PAINT_OPACITY = 0.3;

/**
 * The cell under a point, or the nearest at the edge.
 * @param {Grid} grid
 * @param {Point} point
 */
function cellUnder({ width, height }, { x, y }) {
  return { x: clamp(Math.floor(x), 0, width - 1), y: clamp(Math.floor(y), 0, height - 1) };
}

/**
 * On a grid, each cell of a line shares a side with the next if `isTight`, and else may share a
 * corner alone.
 * @param {Camera} camera
 * @param {[Point, Point]} ends
 * @param {boolean} isTight
 */
export function placesAlong({ places, scale }, [from, to], isTight) {
  if (!(places instanceof Grid)) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    /** @param {number} index */
    const away = (index) => {
      const [x, y] = [places.xs[index] - from.x, places.ys[index] - from.y];
      const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
      return Math.hypot(x - along * dx, y - along * dy) * scale;
    };
    const near = dx === 0 && dy === 0 ? [places.at(from)] : places.shown;
    return near.filter((index) => away(index) <= NODE_REACH);
  }
  const [first, last] = [from, to].map((point) => cellUnder(places, point));
  const steps = Math.max(Math.abs(last.x - first.x), Math.abs(last.y - first.y));
  const cells = [];
  let row = first.y;
  for (let step = 0; step <= steps; step++) {
    const column = Math.round(first.x + ((last.x - first.x) * step) / (steps || 1));
    if (isTight) {
      cells.push(row * places.width + column);
    }
    row = Math.round(first.y + ((last.y - first.y) * step) / (steps || 1));
    cells.push(row * places.width + column);
  }
  return cells;
}

/**
 * @param {Places} places
 * @param {[Point, Point]} corners
 */
export function placesWithin(places, corners) {
  const [one, other] =
    places instanceof Grid ? corners.map((it) => cellUnder(places, it)) : corners;
  const [left, right] = [Math.min(one.x, other.x), Math.max(one.x, other.x)];
  const [top, bottom] = [Math.min(one.y, other.y), Math.max(one.y, other.y)];
  if (!(places instanceof Grid)) {
    const { xs, ys, shown } = places;
    return shown.filter(
      (it) => xs[it] >= left && xs[it] <= right && ys[it] >= top && ys[it] <= bottom,
    );
  }
  const cells = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      cells.push(row * places.width + column);
    }
  }
  return cells;
}

/**
 * The cells of a set as rectangles. Rows of the same columns make one.
 * @param {Runs} runs
 * @param {number} width
 */
function cellsPath(runs, width) {
  /** @type {Map<string, {x: number, y: number, length: number, height: number}>} */
  const growing = new Map();
  const boxes = [];
  for (let at = 0; at < runs.length; at += 2) {
    const end = runs[at] + runs[at + 1];
    for (let index = runs[at]; index < end; index += width - (index % width)) {
      const [x, y] = [index % width, Math.floor(index / width)];
      const length = Math.min(end - index, width - x);
      const above = growing.get(`${x} ${length}`);
      if (above && above.y + above.height === y) {
        above.height += 1;
      } else {
        boxes.push({ x, y, length, height: 1 });
        growing.set(`${x} ${length}`, boxes[boxes.length - 1]);
      }
    }
  }
  const path = new Path2D();
  for (const { x, y, length, height } of boxes) {
    path.rect(x, y, length, height);
  }
  return path;
}

/** @type {WeakMap<Runs, Path2D>} */
const CELL_PATHS = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Runs} runs
 * @param {string} colour
 */
export function drawPaint(context, camera, runs, colour) {
  const { places } = camera;
  let path = new Path2D();
  context.save();
  context.lineWidth = PAINT_LINE_WIDTH;
  if (places instanceof Grid) {
    path = CELL_PATHS.get(runs) ?? cellsPath(runs, places.width);
    CELL_PATHS.set(runs, path);
    context.transform(camera.scale, 0, 0, camera.scale, camera.left, camera.top);
    context.lineWidth /= camera.scale;
  } else {
    for (let at = 0; at < runs.length; at += 2) {
      for (let index = runs[at]; index < runs[at] + runs[at + 1]; index++) {
        const { x, y } = camera.onScreen(index);
        path.moveTo(x + PAINT_RADIUS, y);
        path.arc(x, y, PAINT_RADIUS, 0, 2 * Math.PI);
      }
    }
  }
  context.strokeStyle = colour;
  context.fillStyle = colour;
  context.globalAlpha = PAINT_OPACITY;
  context.fill(path);
  context.globalAlpha = 1;
  if (places instanceof Grid) {
    // The rectangles of a set meet inside it, so their edges are drawn only outside.
    const outside = new Path2D(path);
    outside.rect(-1, -1, places.width + 2, places.height + 2);
    context.clip(outside, "evenodd");
    context.lineWidth *= 2;
  }
  context.stroke(path);
  context.restore();
}
