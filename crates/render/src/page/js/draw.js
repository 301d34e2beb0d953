// Draws a view on a canvas, with the colours and the sizes that the pictures have.

import { CellImage, contextOf } from "./cells.js";
import { NONE } from "./data.js";
import { isWaiting } from "./decode.js";
import { markLayers, nodeRadius, placeWidth } from "./marks.js";
import { clamp, Grid } from "./places.js";

/** @import {Camera} from "./camera.js" */
/** @import {Mark} from "./data.js" */
/** @import {Marker} from "./marks.js" */
/** @import {Network, Point} from "./places.js" */
/** @import {View} from "./view.js" */

/**
 * Draws over the places and under their marks, in CSS pixels. The context is restored afterwards.
 * @typedef {(context: CanvasRenderingContext2D, camera: Camera) => void} Overlay
 */

/** More links than this are thinner than a pixel until the map is zoomed in. */
const FULL_WIDTH_LINKS = 1000;
const LEAST_LINK_WIDTH = 0.25;
const RING_WIDTH = 2;
/** How far the corners of a diamond stand out, as a share of its radius. */
const DIAMOND_TIP = 1.25;
/** A node with no larger a radius is drawn as a square, which looks the same and is faster. */
const SQUARE_NODE_RADIUS = 2;
/** The radius of the ring round a place that stands out, as a share of a cell's width. */
const CURSOR_SHARE = 0.7;
const LEAST_CURSOR_RADIUS = 12;
/** The height of a site's number, as a share of its mark's radius, by its number of digits. */
const DIGIT_SHARES = [1.5, 1.2, 0.95, 0.8];

export class Painter {
  /** @type {Overlay | null} */
  overlay = null;
  /** @type {CellImage | null} */
  #cells = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   */
  constructor(canvas, view) {
    this.context = contextOf(canvas);
    this.view = view;
    this.style = view.map.style;
  }

  draw() {
    const { context, view } = this;
    const { places } = view.map;
    this.#clear();
    if (places instanceof Grid) {
      this.#drawGrid(places);
    } else {
      this.#drawLinks(places.links);
      this.#drawNodes(places);
    }
    context.save();
    this.overlay?.(context, view.camera);
    context.restore();
    context.lineWidth = RING_WIDTH;
    const isGroup = view.pointed.length > 1;
    if (isGroup) {
      this.#drawHalo(view.pointed);
    }
    this.#drawMarks(markLayers(view).flat());
    this.#drawCursor(view.picked, this.style.inks.text);
    if (!isGroup) {
      this.#drawCursor(view.pointed[0] ?? NONE, this.style.inks.focus);
    }
  }

  /** Also gives the canvas a pixel for each pixel of the screen. */
  #clear() {
    const { context } = this;
    const { canvas } = context;
    const width = Math.round(this.view.camera.width * devicePixelRatio);
    const height = Math.round(this.view.camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
  }

  /** @param {Grid} grid */
  #drawGrid(grid) {
    const { map, spread, now, camera } = this.view;
    const { left, top, scale } = camera;
    this.#cells ??= new CellImage(map);
    const image = this.#cells.at(spread, now);
    this.context.imageSmoothingEnabled = scale < 1;
    this.context.drawImage(image, left, top, grid.width * scale, grid.height * scale);
  }

  /** @param {Network} network */
  #drawNodes(network) {
    const { spread, now, camera } = this.view;
    const radius = nodeRadius(this.view);
    const mark = radius > SQUARE_NODE_RADIUS ? "disc" : "square";
    for (const index of network.shown) {
      const centre = camera.onScreen(index);
      if (camera.shows(centre, radius)) {
        const inks = isWaiting(spread, index, now) ? spread.waitingInks : spread.inks;
        this.#drawShape(mark, centre, radius, inks[index]);
      }
    }
  }

  /** @param {Float64Array} ends */
  #drawLinks(ends) {
    const { context, style } = this;
    context.strokeStyle = style.colours[style.inks.link];
    const { scale, fitScale } = this.view.camera;
    const room = (FULL_WIDTH_LINKS * scale) / fitScale / (ends.length / 2);
    context.lineWidth = clamp(room, LEAST_LINK_WIDTH, 1);
    context.beginPath();
    for (let at = 0; at < ends.length; at += 2) {
      const from = this.view.camera.onScreen(ends[at]);
      const to = this.view.camera.onScreen(ends[at + 1]);
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
    }
    context.stroke();
  }

  /** @param {Marker[]} markers */
  #drawMarks(markers) {
    const { sizes, inks } = this.style;
    // All rims come first, so that none cuts into the mark beside it.
    for (const { mark, centre, radius } of markers) {
      if (mark !== "ring") {
        this.#drawShape(mark, centre, radius + sizes.rim, inks.paper);
      }
    }
    for (const marker of markers) {
      this.#drawShape(marker.mark, marker.centre, marker.radius, marker.ink);
      if (marker.label) {
        this.#drawLabel(marker);
      }
    }
  }

  /** @param {Marker} marker */
  #drawLabel({ label, centre, radius }) {
    const { context, style } = this;
    const share = DIGIT_SHARES[Math.min(label.length, DIGIT_SHARES.length) - 1];
    context.font = `bold ${radius * share}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.fillStyle = style.colours[style.inks.paper];
    const height = context.measureText(label).actualBoundingBoxAscent;
    context.fillText(label, centre.x, centre.y + height / 2, 2 * radius);
  }

  #cursorRadius() {
    return Math.max(placeWidth(this.view) * CURSOR_SHARE, LEAST_CURSOR_RADIUS);
  }

  /**
   * @param {number} index A place, or NONE.
   * @param {number} ink
   */
  #drawCursor(index, ink) {
    if (index !== NONE) {
      const centre = this.view.camera.onScreen(index);
      this.#drawShape("ring", centre, this.#cursorRadius(), this.style.inks.paper);
      this.#drawShape("ring", centre, this.#cursorRadius() + RING_WIDTH, ink);
    }
  }

  /**
   * One outline round several places, whose rings would cross each other.
   * @param {number[]} indices
   */
  #drawHalo(indices) {
    const { focus, paper } = this.style.inks;
    const centres = indices.map((index) => this.view.camera.onScreen(index));
    for (const centre of centres) {
      this.#drawShape("disc", centre, this.#cursorRadius() + RING_WIDTH, focus);
    }
    for (const centre of centres) {
      this.#drawShape("disc", centre, this.#cursorRadius(), paper);
    }
  }

  /**
   * @param {Mark} mark
   * @param {Point} centre
   * @param {number} radius
   * @param {number} ink
   */
  #drawShape(mark, { x, y }, radius, ink) {
    const { context } = this;
    context.beginPath();
    if (mark === "square") {
      context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else if (mark === "diamond") {
      const tip = radius * DIAMOND_TIP;
      context.moveTo(x, y - tip);
      context.lineTo(x + tip, y);
      context.lineTo(x, y + tip);
      context.lineTo(x - tip, y);
    } else {
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    if (mark === "ring") {
      context.strokeStyle = this.style.colours[ink];
      context.stroke();
    } else {
      context.fillStyle = this.style.colours[ink];
      context.fill();
    }
  }
}
