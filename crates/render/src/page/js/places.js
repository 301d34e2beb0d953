// Where the places of a map lie, and what they are called. Positions are in the map's own units.

import { NONE } from "./data.js";
import { unpack } from "./unpack.js";

/** @import {MapData} from "./data.js" */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Grid | Network} Places
 */

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** Cells that are one unit wide. */
export class Grid {
  /** @param {{width: number, height: number}} size */
  constructor({ width, height }) {
    this.width = width;
    this.height = height;
  }

  /** @param {number} index */
  centre(index) {
    return { x: (index % this.width) + 0.5, y: Math.floor(index / this.width) + 0.5 };
  }

  /** @param {number} index */
  name(index) {
    return `${Math.floor(index / this.width)},${index % this.width}`;
  }

  /**
   * The cell under a point, or NONE.
   * @param {Point} point
   */
  at({ x, y }) {
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return isInside ? Math.floor(y) * this.width + Math.floor(x) : NONE;
  }

  /**
   * The cell that lies `steps` from another in a direction, or the last before the edge.
   * @param {number} index
   * @param {Point} direction
   * @param {number} steps
   */
  next(index, direction, steps) {
    const { x, y } = this.centre(index);
    return this.at({
      x: clamp(x + direction.x * steps, 0, this.width - 1),
      y: clamp(y + direction.y * steps, 0, this.height - 1),
    });
  }
}

export class Network {
  /**
   * @param {object} parts
   * @param {number} parts.width
   * @param {number} parts.height
   * @param {string[]} parts.ids
   * @param {Float64Array} parts.xs
   * @param {Float64Array} parts.ys
   * @param {Float64Array} parts.links The two ends of each link in turn.
   * @param {number[]} parts.shown The nodes that were not cut away.
   */
  constructor({ width, height, ids, xs, ys, links, shown }) {
    this.width = width;
    this.height = height;
    this.ids = ids;
    this.xs = xs;
    this.ys = ys;
    this.links = links;
    this.shown = shown;
  }

  /** @param {number} index */
  centre(index) {
    return { x: this.xs[index], y: this.ys[index] };
  }

  /** @param {number} index */
  name(index) {
    return this.ids[index];
  }

  /**
   * The node nearest to a point.
   * @param {Point} point
   */
  at(point) {
    return this.#cheapest(point, Math.hypot);
  }

  /**
   * A near node that lies in a direction from another, or NONE.
   * @param {number} index
   * @param {Point} direction
   */
  next(index, direction) {
    return this.#cheapest(this.centre(index), (dx, dy) => {
      const ahead = dx * direction.x + dy * direction.y;
      const aside = Math.abs(dx * direction.y - dy * direction.x);
      return ahead > 0 ? Math.hypot(dx, dy) + aside : Infinity;
    });
  }

  /**
   * The node whose offset from a point has the least finite cost, or NONE.
   * @param {Point} point
   * @param {(dx: number, dy: number) => number} costOf
   */
  #cheapest({ x, y }, costOf) {
    let found = NONE;
    let least = Infinity;
    for (const index of this.shown) {
      const cost = costOf(this.xs[index] - x, this.ys[index] - y);
      if (cost < least) {
        found = index;
        least = cost;
      }
    }
    return found;
  }
}

/**
 * @param {MapData} map
 * @param {(index: number) => boolean} isPlace
 * @returns {Promise<Places>}
 */
export async function decodePlaces(map, isPlace) {
  const { width, height, nodes } = map;
  if (!nodes) {
    return new Grid(map);
  }
  const [xs, ys, links] = await Promise.all([nodes.xs, nodes.ys, nodes.links].map(unpack));
  const shown = [...xs.keys()].filter(isPlace);
  return new Network({ width, height, ids: nodes.ids, xs, ys, links, shown });
}
