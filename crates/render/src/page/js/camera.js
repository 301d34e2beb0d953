// Which part of the map is on the screen. Positions on the screen are in CSS pixels.

import { clamp, Grid } from "./places.js";

/** @import {Places, Point} from "./places.js" */

/** The room between the map's edge and its frame, on each side. */
const MARGIN = 16;
/** A grid zooms in until a cell is this wide. */
const WIDEST_CELL = 64;
/** A network zooms in to this many times its fitted size. */
const MOST_NETWORK_ZOOM = 500;
/** A zoom that is this near to 1 is 1: zooming in and out again leaves rounding errors. */
const NEARLY_FITTED = 1.001;

/**
 * Where the map starts along one axis, so that it fills its frame or lies wholly inside it.
 * @param {number} wanted
 * @param {number} length The map's, in pixels.
 * @param {number} frame
 */
function framed(wanted, length, frame) {
  const atFarEdge = frame - MARGIN - length;
  return clamp(wanted, Math.min(MARGIN, atFarEdge), Math.max(MARGIN, atFarEdge));
}

export class Camera {
  /** The size of the screen. */
  width = 0;
  height = 0;
  /** Where the map's top left corner is. */
  left = 0;
  top = 0;
  /** Pixels for each unit of the map. */
  scale = 1;
  /** The scale at which the whole map shows. */
  fitScale = 1;

  /** @param {Places} places */
  constructor(places) {
    this.places = places;
  }

  get isFitted() {
    return this.scale <= this.fitScale * NEARLY_FITTED;
  }

  /**
   * Keeps the scale and what is in the middle. A fitted map stays fitted.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const { places, isFitted } = this;
    const centre = this.toMap(this.middle());
    this.width = width;
    this.height = height;
    // Nodes that lie in one line have no width or no height.
    this.fitScale = Math.min(
      Math.max(width - 2 * MARGIN, 1) / (places.width || 1),
      Math.max(height - 2 * MARGIN, 1) / (places.height || 1),
    );
    this.#place(centre, this.middle(), isFitted ? this.fitScale : this.scale);
  }

  /** Shows the whole map. */
  fit() {
    this.scale = this.fitScale;
    this.left = (this.width - this.places.width * this.scale) / 2;
    this.top = (this.height - this.places.height * this.scale) / 2;
  }

  /**
   * @param {number} factor
   * @param {Point} from A point of the screen.
   * @param {Point} to Where what lies there goes.
   */
  zoom(factor, from, to = from) {
    this.#place(this.toMap(from), to, this.scale * factor);
  }

  /**
   * Brings a place to the middle, unless it is on the screen.
   * @param {number} index
   */
  reveal(index) {
    if (!this.shows(this.onScreen(index))) {
      this.#place(this.places.centre(index), this.middle(), this.scale);
    }
  }

  /**
   * @param {Point} point A point of the screen.
   * @param {number} beyond How far outside it may lie.
   */
  shows({ x, y }, beyond = 0) {
    return x >= -beyond && y >= -beyond && x <= this.width + beyond && y <= this.height + beyond;
  }

  middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** @param {number} index */
  onScreen(index) {
    const { x, y } = this.places.centre(index);
    return { x: this.left + x * this.scale, y: this.top + y * this.scale };
  }

  /** @param {Point} point A point of the screen. */
  toMap({ x, y }) {
    return { x: (x - this.left) / this.scale, y: (y - this.top) / this.scale };
  }

  /**
   * Puts a point of the map on a point of the screen, as far as the frame allows.
   * @param {Point} onMap
   * @param {Point} onScreen
   * @param {number} scale
   */
  #place(onMap, onScreen, scale) {
    const { places, fitScale } = this;
    const most =
      places instanceof Grid ? Math.max(WIDEST_CELL, fitScale) : MOST_NETWORK_ZOOM * fitScale;
    this.scale = clamp(scale, fitScale, most);
    if (this.isFitted) {
      this.fit();
      return;
    }
    this.left = framed(onScreen.x - onMap.x * this.scale, places.width * this.scale, this.width);
    this.top = framed(onScreen.y - onMap.y * this.scale, places.height * this.scale, this.height);
  }
}
