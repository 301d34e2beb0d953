// A viewer's tool that paints by cell, line or area, with a pointer or with keys.

import { NONE } from "../../../render/src/page/js/data.js";
import { drawPaint, placesAlong, placesWithin } from "./shapes.js";

/** @import {Point} from "../../../render/src/page/js/places.js" */
/** @import {Spot} from "../../../render/src/page/js/pointer.js" */
/** @import {Viewer} from "../../../render/src/page/js/viewer.js" */

/**
 * @typedef {object} Hand What the user has chosen to paint, and how.
 * @property {string} shape "cell", "line" or "area".
 * @property {string} colour
 * @property {boolean} isTight Whether a line must hold against a spread through corners.
 * @property {(indices: number[], erases: boolean) => void} apply
 */

export class Brush {
  /**
   * Where the stroke began, and where it is now.
   * @type {[Point, Point] | null}
   */
  #ends = null;
  /**
   * What a stroke by cell has passed over.
   * @type {number[]}
   */
  #trail = [];
  #viewer;
  #hand;

  /**
   * @param {Viewer} viewer
   * @param {() => Hand} hand
   */
  constructor(viewer, hand) {
    this.#viewer = viewer;
    this.#hand = hand;
  }

  /** @param {Spot} spot */
  start({ point, index }) {
    this.#ends = index === NONE && this.#hand().shape === "cell" ? null : [point, point];
    this.#trail = [];
    this.move({ point, index });
  }

  /** @param {Spot} spot */
  move({ point }) {
    if (this.#ends) {
      const { shape, isTight } = this.#hand();
      if (shape === "cell") {
        this.#trail.push(...placesAlong(this.#viewer.camera, [this.#ends[1], point], isTight));
      }
      this.#ends[1] = point;
    }
  }

  /** @param {Spot} spot */
  end(spot) {
    this.move(spot);
    this.#finish(false);
  }

  cancel() {
    this.#ends = null;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { picked, map } = this.#viewer;
    if (event.key === "Escape") {
      this.cancel();
    }
    if (picked === NONE || !["Enter", "Delete", "Backspace"].includes(event.key)) {
      return false;
    }
    event.preventDefault();
    const spot = { point: map.places.centre(picked), index: picked };
    const isSecondCorner = this.#ends !== null;
    if (isSecondCorner) {
      this.move(spot);
    } else {
      this.start(spot);
    }
    if (isSecondCorner || this.#hand().shape === "cell" || event.key !== "Enter") {
      this.#finish(event.key !== "Enter");
    }
    return true;
  }

  /**
   * Shows the stroke that is under way.
   * @param {CanvasRenderingContext2D} context
   */
  draw(context) {
    if (!this.#ends) {
      return;
    }
    const { camera } = this.#viewer;
    const { shape, colour } = this.#hand();
    const [from, to] = this.#ends;
    if (shape === "area") {
      const { left, top, scale } = camera;
      const [width, height] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
      context.strokeStyle = colour;
      context.lineWidth = 2;
      context.strokeRect(left + from.x * scale, top + from.y * scale, width, height);
    }
    const indices = shape === "area" ? placesWithin(camera.places, [from, from]) : this.#places();
    const runs = indices.flatMap((index) => [index, 1]);
    drawPaint(context, camera, runs, colour);
  }

  #places() {
    const { shape, isTight } = this.#hand();
    const { camera } = this.#viewer;
    if (!this.#ends || shape === "cell") {
      return this.#trail;
    }
    return shape === "line"
      ? placesAlong(camera, this.#ends, isTight)
      : placesWithin(camera.places, this.#ends);
  }

  /** @param {boolean} erases Whether it does so whatever the hand says. */
  #finish(erases) {
    if (this.#ends) {
      const indices = this.#places();
      this.#ends = null;
      this.#hand().apply(indices, erases);
    }
  }
}
