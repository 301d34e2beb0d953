// Where the marks of a view stand on the screen, for drawing them and for pointing at them.

import { isWaiting } from "./decode.js";
import { clamp, distance, Grid } from "./places.js";

/** @import {Mark} from "./data.js" */
/** @import {Point} from "./places.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Marker
 * @property {number} index
 * @property {Point} centre
 * @property {number} radius
 * @property {Mark} mark
 * @property {number} ink
 * @property {string} label A site's number, or nothing.
 */

/** The radius of a mark that holds a number, and what each digit adds to it. */
const NUMBER_RADIUS = 5.5;
const DIGIT_RADIUS = 2;
/** With more sites on the screen, their numbers would hide the map. */
const MOST_NUMBERS = 150;
/** More pairs of marks are not checked for overlaps. */
const MOST_PAIRS = 100_000;

/** @param {View} view */
export function nodeRadius({ map, camera }) {
  const { sizes } = map.style;
  const count = map.places instanceof Grid ? 1 : map.places.shown.length;
  const wanted = sizes.nodeScale * Math.sqrt(camera.scale / camera.fitScale / count);
  return clamp(wanted, sizes.leastNodeRadius, sizes.mostNodeRadius);
}

/**
 * The width of a cell, or of the room that a node takes.
 * @param {View} view
 */
export function placeWidth(view) {
  const { places, style } = view.map;
  return places instanceof Grid
    ? view.camera.scale
    : style.sizes.cellPerNodeRadius * nodeRadius(view);
}

/**
 * Gives each site its number, unless that would cover another. New sites go first.
 * @param {Marker[]} sites
 * @param {Map<number, number>} numbers
 */
function numberSites(sites, numbers) {
  /** @type {Marker[]} */
  const numbered = [];
  for (const site of sites.reverse()) {
    const label = String(numbers.get(site.index));
    const radius = Math.max(site.radius, NUMBER_RADIUS + DIGIT_RADIUS * label.length);
    const isClear = numbered.every(
      (other) => distance(other.centre, site.centre) >= other.radius + radius,
    );
    if (isClear) {
      numbered.push(Object.assign(site, { label, radius }));
    }
  }
}

/**
 * The markers that one of `others` overlaps.
 * @param {Marker[]} markers
 * @param {Marker[]} others
 */
function covered(markers, others) {
  return markers.filter(({ centre, radius }) =>
    others.some((other) => distance(other.centre, centre) < other.radius + radius),
  );
}

/**
 * The marks on the screen, in layers. Later ones cover earlier ones.
 * @param {View} view
 * @returns {Marker[][]}
 */
export function markLayers(view) {
  const { spread, camera, now } = view;
  const { roles, sizes } = view.map.style;
  const wanted = placeWidth(view) * sizes.markShare;
  const layers = roles.map(({ mark, soFar, mostMarks }, role) => {
    const indices = spread.marked[role];
    if (!mark || indices.length > mostMarks) {
      return [];
    }
    const isSmall = mark === "ring" || indices.length > sizes.crowd;
    const radius = Math.max(wanted, isSmall ? sizes.leastSmallMarkRadius : sizes.leastMarkRadius);
    return indices
      .map((index) => {
        const { ink } = roles[isWaiting(spread, index, now) ? soFar : role];
        return { index, centre: camera.onScreen(index), radius, mark, ink, label: "" };
      })
      .filter(({ centre }) => camera.shows(centre, radius));
  });
  const sites = layers.flat().filter(({ index }) => spread.numbers.has(index));
  if (sites.length <= MOST_NUMBERS) {
    numberSites(sites, spread.numbers);
  }
  const plain = layers.map((layer) => layer.filter(({ label }) => !label));
  // Walls are the last role, and may stand close round a source. It then shows small, on top.
  const walls = plain[plain.length - 1];
  const sources = plain.flat().filter(({ mark }) => mark === "disc");
  const hidden = sources.length * walls.length <= MOST_PAIRS ? covered(sources, walls) : [];
  const radius = Math.max(wanted, sizes.leastSmallMarkRadius);
  plain.push(hidden.map((source) => ({ ...source, radius })));
  return [...plain, sites.filter(({ label }) => label)];
}

/**
 * The place of the topmost mark at a point of the screen, or else of the nearest within `reach`.
 * @param {View} view
 * @param {Point} point
 * @param {number} reach
 * @returns {number | null}
 */
export function markedPlaceAt(view, { x, y }, reach) {
  const { rim } = view.map.style.sizes;
  const layers = markLayers(view).reverse();
  /**
   * @param {Marker[]} markers
   * @param {(marker: Marker) => number} most How far from its centre each is found.
   */
  function nearest(markers, most) {
    let found = null;
    let least = Infinity;
    for (const marker of markers) {
      const [dx, dy] = [Math.abs(marker.centre.x - x), Math.abs(marker.centre.y - y)];
      const away = Math.hypot(dx, dy);
      const edge = marker.mark === "square" ? Math.max(dx, dy) : away;
      if (edge <= most(marker) && away < least) {
        found = marker.index;
        least = away;
      }
    }
    return found;
  }
  for (const layer of layers) {
    const found = nearest(layer, ({ radius }) => radius + rim);
    if (found !== null) {
      return found;
    }
  }
  return nearest(layers.flat(), () => reach);
}
