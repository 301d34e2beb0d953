// Turns the mouse, a pen and fingers on the map into picks, zooms, moves and a tool's strokes.

import { listen } from "./dom.js";
import { markedPlaceAt } from "./marks.js";
import { distance } from "./places.js";

/** @import {Point} from "./places.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Spot Where a pointer is.
 * @property {Point} point In the map's units. On a grid, a cell is 1 wide.
 * @property {number} index The cell under it or the nearest node, or NONE.
 */

/**
 * @typedef {object} Tool Takes the drags of the main button or of one finger, and any keys.
 * @property {(spot: Spot, event: PointerEvent) => void} start
 * @property {(spot: Spot, event: PointerEvent) => void} move
 * @property {(spot: Spot, event: PointerEvent) => void} end
 * @property {() => void} cancel The stroke is void: a second finger came, or the browser took over.
 * @property {(event: KeyboardEvent) => boolean} [key] True keeps the key from the viewer.
 */

/** How much a notch of the wheel zooms. */
const WHEEL_STEP = 1.25;
/** A notch scrolls this many pixels. A touchpad sends less at a time. */
const NOTCH = 100;
/** A pointer that moves no further than this many pixels has tapped. */
const TAP_SLOP = 6;
/** A finger finds a mark that is this many pixels away. */
const FINGER_REACH = 14;

/** @param {MouseEvent} event */
function pointOf(event) {
  return { x: event.offsetX, y: event.offsetY };
}

/**
 * The middle of one or two pointers, and how far they are apart.
 * @param {Map<number, Point>} pointers
 */
function grip(pointers) {
  const [one, other = one] = pointers.values();
  const middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
  return { middle, span: Math.max(distance(one, other), 1) };
}

export class Gestures {
  /** @type {Tool | null} */
  tool = null;
  /**
   * Where each pointer that is down was last.
   * @type {Map<number, Point>}
   */
  #down = new Map();
  /**
   * Where a press began, while it may still be a tap.
   * @type {Point | null}
   */
  #tap = null;
  /**
   * The tool whose stroke is under way.
   * @type {Tool | null}
   */
  #stroke = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   * @param {AbortSignal} signal Ends the listening.
   */
  constructor(canvas, view, signal) {
    this.view = view;
    const on = listen(canvas, signal, () => view.changed());
    on("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press(event);
    });
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#release(event));
    on("pointercancel", (event) => {
      this.#down.delete(event.pointerId);
      this.#interrupt();
    });
    on("pointerleave", () => view.pointAt([]));
    on("wheel", (event) => this.#turnWheel(event));
    // Safari would scroll the page with two fingers, whatever `touch-action` says.
    on("touchmove", (event) => {
      if (event.targetTouches.length > 1 && event.cancelable) {
        event.preventDefault();
      }
    });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#down.set(event.pointerId, pointOf(event));
    if (this.#down.size > 1 || event.button !== 0) {
      this.#interrupt();
    } else if (this.tool) {
      this.#stroke = this.tool;
      this.#stroke.start(this.#spot(event), event);
    } else {
      this.#tap = pointOf(event);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { view } = this;
    const point = pointOf(event);
    if (!this.#down.has(event.pointerId)) {
      view.pointAt([this.tool ? this.#spot(event).index : this.#placeAt(event)]);
    } else if (this.#stroke) {
      this.#down.set(event.pointerId, point);
      this.#stroke.move(this.#spot(event), event);
    } else if (!this.#tap || distance(this.#tap, point) > TAP_SLOP) {
      this.#tap = null;
      const before = grip(this.#down);
      const after = grip(this.#down.set(event.pointerId, point));
      view.camera.zoom(after.span / before.span, before.middle, after.middle);
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#down.delete(event.pointerId);
    this.#stroke?.end(this.#spot(event), event);
    if (this.#tap) {
      this.view.pick(this.#placeAt(event));
    }
    this.#stroke = null;
    this.#tap = null;
  }

  #interrupt() {
    this.#stroke?.cancel();
    this.#stroke = null;
    this.#tap = null;
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    const { camera } = this.view;
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (camera.isFitted && event.deltaY >= 0) {
      return;
    }
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const isSmooth = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL && !event.ctrlKey;
    const notches = isSmooth ? event.deltaY / NOTCH : Math.sign(event.deltaY) / 3;
    camera.zoom(WHEEL_STEP ** -notches, pointOf(event));
  }

  /** @param {PointerEvent} event */
  #spot(event) {
    const point = this.view.camera.toMap(pointOf(event));
    return { point, index: this.view.map.places.at(point) };
  }

  /**
   * A mark may be much larger than its place, and then stands for it.
   * @param {PointerEvent} event
   */
  #placeAt(event) {
    const reach = event.pointerType === "touch" ? FINGER_REACH : 0;
    return markedPlaceAt(this.view, pointOf(event), reach) ?? this.#spot(event).index;
  }
}
