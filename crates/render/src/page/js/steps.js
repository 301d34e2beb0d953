// The steps of a map in whole ticks, as the core's `replay/travel.rs` times them.

import { unpack, unpackFloats } from "./unpack.js";

/** @import {GridStepsData, LinkStepsData, StepsData} from "./data.js" */

/**
 * @typedef {object} Steps
 * @property {(from: number, visit: (to: number, ticks: number) => void) => void} each
 * @property {boolean} areEqual Whether all steps take the same time.
 * @property {(ticks: number) => number} timeOf In the user's unit.
 */

// The kinds of step on a grid.
const ALONG_ROW = 0;
const ALONG_COLUMN = 1;
const DOWN_RIGHT = 2;
const DOWN_LEFT = 3;

/** Down, across and the kind of each step, in the core's order, which settles ties. */
const MOVES = [
  [-1, 0, ALONG_COLUMN],
  [0, -1, ALONG_ROW],
  [0, 1, ALONG_ROW],
  [1, 0, ALONG_COLUMN],
  [-1, -1, DOWN_RIGHT],
  [-1, 1, DOWN_LEFT],
  [1, -1, DOWN_LEFT],
  [1, 1, DOWN_RIGHT],
];

/**
 * Rounds down, but not for the error of having been a decimal.
 * @param {number} ticks
 */
function wholeTicks(ticks) {
  const nearest = Math.round(ticks);
  return Math.abs(ticks - nearest) <= ticks * 2 * Number.EPSILON ? nearest : Math.floor(ticks);
}

/**
 * @param {GridStepsData} grid
 * @param {(time: number) => number} ticksOf
 * @returns {Promise<Steps["each"]>}
 */
async function gridSteps({ rows, columns, kinds, backward, ...lists }, ticksOf) {
  const times = await unpackFloats(lists.times);
  const delay = lists.delay === null ? null : await unpackFloats(lists.delay);
  const ticks = times.map(ticksOf);
  const perRow = times.length > kinds ? kinds : 0;
  const moves = MOVES.filter(([, , kind]) => kind < kinds);
  return (from, visit) => {
    const row = Math.floor(from / columns);
    const column = from - row * columns;
    for (const move of moves) {
      const toRow = row + move[0];
      const toColumn = column + move[1];
      if (toRow >= 0 && toRow < rows && toColumn >= 0 && toColumn < columns) {
        const to = toRow * columns + toColumn;
        const at = Math.min(row, toRow) * perRow + move[2];
        // A trip that runs against the walk enters the cell that the walk leaves.
        visit(to, delay ? ticksOf(times[at] * delay[backward ? from : to]) : ticks[at]);
      }
    }
  };
}

/**
 * @param {LinkStepsData} links
 * @returns {Promise<Steps["each"]>}
 */
async function linkSteps(links) {
  const [starts, ends, ticks] = await Promise.all(
    [links.starts, links.ends, links.ticks].map(unpack),
  );
  return (from, visit) => {
    for (let at = starts[from]; at < starts[from + 1]; at++) {
      visit(ends[at], ticks[at]);
    }
  };
}

/**
 * @param {StepsData} data
 * @returns {Promise<Steps>}
 */
export async function decodeSteps({ perUnit, parts, isExact, areEqual, ways }) {
  const round = isExact ? Math.round : wholeTicks;
  /** @param {number} time */
  const ticksOf = (time) => round((time * perUnit) / parts);
  return {
    each: await ("starts" in ways ? linkSteps(ways) : gridSteps(ways, ticksOf)),
    areEqual,
    timeOf: (ticks) => (ticks * parts) / perUnit,
  };
}
