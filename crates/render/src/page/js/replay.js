// The core's `replay/arrivals.rs` again, so that a page need not hold the spread of each plan of
// its curve. It takes the places in the same order, so ties go to the same source.

import { NONE } from "./data.js";

/** @import {Steps} from "./steps.js" */

/** Places in the order of their coming, which is that of their times if all steps are equal. */
class Queue {
  /** @type {number[]} */
  #places = [];
  #taken = 0;

  /** @param {number} place */
  push(place) {
    this.#places.push(place);
  }

  pop() {
    return this.#taken < this.#places.length ? this.#places[this.#taken++] : NONE;
  }
}

/** Places by their time, and then by their index. A binary heap. */
class Heap {
  /** @type {number[]} */
  #places = [];
  /** @type {number[]} */
  #times = [];

  /**
   * @param {number} place
   * @param {number} time
   */
  push(place, time) {
    let at = this.#places.length;
    while (at > 0 && !this.#precedes((at - 1) >> 1, place, time)) {
      at = this.#move((at - 1) >> 1, at);
    }
    this.#places[at] = place;
    this.#times[at] = time;
  }

  pop() {
    const places = this.#places;
    const times = this.#times;
    const first = places[0] ?? NONE;
    const place = places.pop() ?? NONE;
    const time = times.pop() ?? 0;
    let at = 0;
    for (let child = 1; child < places.length; child = 2 * at + 1) {
      if (child + 1 < places.length && this.#precedes(child + 1, places[child], times[child])) {
        child += 1;
      }
      if (!this.#precedes(child, place, time)) {
        break;
      }
      at = this.#move(child, at);
    }
    if (places.length > 0) {
      places[at] = place;
      times[at] = time;
    }
    return first;
  }

  /**
   * @param {number} at
   * @param {number} place
   * @param {number} time
   */
  #precedes(at, place, time) {
    return this.#times[at] < time || (this.#times[at] === time && this.#places[at] < place);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {number} The position that is now free.
   */
  #move(from, to) {
    this.#places[to] = this.#places[from];
    this.#times[to] = this.#times[from];
    return from;
  }
}

/**
 * Dijkstra's algorithm.
 * @param {Steps} steps
 * @param {Uint8Array} open For each index, 1 if the spread may enter it.
 * @param {Float64Array} sources In order.
 * @returns For each index its ticks, Infinity if it is never reached, and the position among the
 *   sources of the one that gets there first.
 */
export function replay(steps, open, sources) {
  const ticks = new Float64Array(open.length).fill(Infinity);
  const areas = new Int32Array(open.length);
  const isDone = new Uint8Array(open.length);
  const waiting = steps.areEqual ? new Queue() : new Heap();
  for (const [area, source] of sources.entries()) {
    ticks[source] = 0;
    areas[source] = area;
    // Sources go before whatever a step of no time reaches.
    waiting.push(source, NONE);
  }
  let from = waiting.pop();
  /**
   * @param {number} to
   * @param {number} step
   */
  function visit(to, step) {
    const then = ticks[from] + step;
    if (open[to] && then < ticks[to]) {
      ticks[to] = then;
      areas[to] = areas[from];
      waiting.push(to, then);
    }
  }
  for (; from !== NONE; from = waiting.pop()) {
    if (!isDone[from]) {
      isDone[from] = 1;
      steps.each(from, visit);
    }
  }
  return { ticks, areas };
}
