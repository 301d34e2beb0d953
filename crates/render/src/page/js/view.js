// What the viewer shows: which spread, at what time, and the places that stand out. It knows no
// element of the page.

import { Camera } from "./camera.js";
import { NONE } from "./data.js";
import { clamp } from "./places.js";

/** @import {Result, Terrain} from "./decode.js" */
/** @import {Point} from "./places.js" */

/** A whole spread plays in this time, unless it is short. */
const PLAY_SECONDS = 6;
const LEAST_TICKS_PER_SECOND = 2;
/** Stepping through a whole spread takes at most this many steps. */
const MOST_TIME_STEPS = 1000;

export class View {
  /** @type {Result | null} */
  result = null;
  showsPlan = true;
  now = 0;
  /** The place that was clicked, tapped or gone to by key, or NONE. */
  picked = NONE;
  /**
   * The places under the mouse, on the map or in a table.
   * @type {number[]}
   */
  pointed = [];
  /**
   * While the spread plays, the tick that it started from, and when, in milliseconds.
   * @type {{from: number, since: number} | null}
   */
  playing = null;

  /**
   * @param {Terrain} map
   * @param {() => void} changed For whoever changes the view to call afterwards.
   */
  constructor(map, changed) {
    this.map = map;
    this.changed = changed;
    this.camera = new Camera(map.places);
    this.spread = map.bare;
  }

  /** @param {Result | null} result */
  show(result) {
    this.result = result;
    this.choose(this.showsPlan);
  }

  /**
   * Shows the spread with the plan or without it, at the same time, or again at its end.
   * @param {boolean} withPlan
   */
  choose(withPlan) {
    const time = this.now / this.spread.ticksPerUnit;
    const wasAtEnd = this.now >= this.spread.end;
    const without = withPlan ? null : this.result?.withoutPlan;
    this.showsPlan = !without;
    this.spread = without ?? this.result?.withPlan ?? this.map.bare;
    this.seek(wasAtEnd ? this.spread.end : time * this.spread.ticksPerUnit);
  }

  /** @param {number} tick */
  seek(tick) {
    this.playing = null;
    this.now = clamp(Math.round(tick), 0, this.spread.end);
  }

  /** @param {1 | -1} direction */
  stepTime(direction) {
    this.seek(this.now + direction * Math.ceil(this.spread.end / MOST_TIME_STEPS));
  }

  /** @param {number} clock The time in milliseconds. */
  togglePlay(clock) {
    const from = this.now >= this.spread.end ? 0 : this.now;
    this.playing = this.playing ? null : { from, since: clock };
  }

  /**
   * Moves the time on, if the spread is playing.
   * @param {number} clock The time in milliseconds.
   */
  advance(clock) {
    if (!this.playing) {
      return;
    }
    const { end } = this.spread;
    const seconds = (clock - this.playing.since) / 1000;
    const ticksPerSecond = Math.max(end / PLAY_SECONDS, LEAST_TICKS_PER_SECOND);
    this.now = Math.min(Math.floor(this.playing.from + seconds * ticksPerSecond), end);
    if (this.now >= end) {
      this.playing = null;
    }
  }

  /**
   * Zooms round the picked place if it is on the screen, or else round the middle.
   * @param {number} factor
   */
  zoom(factor) {
    const { camera, picked } = this;
    const place = picked === NONE ? null : camera.onScreen(picked);
    camera.zoom(factor, place && camera.shows(place) ? place : camera.middle());
  }

  /** @param {number[]} indices */
  pointAt(indices) {
    this.pointed = indices.filter((index) => index !== NONE);
  }

  /** @param {number} index NONE picks nothing. */
  pick(index) {
    this.picked = index;
    this.pointed = [];
  }

  /**
   * @param {Point} direction
   * @param {number} steps
   */
  movePick(direction, steps) {
    const { places } = this.map;
    const from = this.pointed[0] ?? this.picked;
    if (from !== NONE) {
      this.#goTo(places.next(from, direction, steps));
    } else {
      this.#goTo(this.#answer()[0] ?? places.at(this.camera.toMap(this.camera.middle())));
    }
  }

  pickNextOfAnswer() {
    const answer = this.#answer();
    this.#goTo(answer[answer.indexOf(this.picked) + 1] ?? answer[0] ?? NONE);
  }

  /** The sites in the order of their table, or else the new walls. */
  #answer() {
    const { numbers, marked } = this.result?.withPlan ?? this.spread;
    if (numbers.size > 0) {
      return [...numbers.keys()];
    }
    return marked.filter((_, role) => this.map.style.roles[role].isAnswer).flat();
  }

  /** @param {number} index */
  #goTo(index) {
    if (index !== NONE) {
      this.pick(index);
      this.camera.reveal(index);
    }
  }
}
