// The way into the viewer. It keeps no state outside its own object and uses no ids, so a page may
// hold several. Its style is `viewer.css`, and `data.js` says what Rust hands it.
//
//   const viewer = new Viewer(element, await decodeMap(mapData));  // the map alone, sent once
//   linkReport(viewer, { headline, curve, tables });               // optional: report.js
//   viewer.show(decodeResult(resultData, viewer.map));             // as often as there is a new one
//   viewer.overlay = (context, camera) => { ... };                 // then redraw() after a change
//   viewer.tool = { start, move, end, cancel, key };               // pointer.js
//   viewer.addEventListener("pick", () => viewer.picked);
//   viewer.destroy();
//
// A place is known by its index: row * columns + column on a grid. `viewer.map.places` has its
// name and its position, and `viewer.camera` turns positions into pixels.
//
// The events are "pick", when `picked` has changed, and "spread", when another result is shown or
// its plan is switched on or off.

import { Controls } from "./controls.js";
import { NONE } from "./data.js";
import { listen } from "./dom.js";
import { Painter } from "./draw.js";
import { pressKey } from "./keys.js";
import { Gestures } from "./pointer.js";
import { View } from "./view.js";

/** @import {Result, Terrain} from "./decode.js" */
/** @import {Overlay} from "./draw.js" */
/** @import {Tool} from "./pointer.js" */

export class Viewer extends EventTarget {
  #life = new AbortController();
  #view;
  #controls;
  #painter;
  #gestures;
  /** What the listeners were last told of. */
  #told;
  /** The frame that has been asked for, or 0. */
  #frame = 0;
  /** How many results were given to `show`, and which of them is shown. */
  #given = 0;
  #shown = 0;

  /**
   * Shows a map with no result.
   * @param {HTMLElement} root Its content is replaced.
   * @param {Terrain} map
   */
  constructor(root, map) {
    super();
    const { signal } = this.#life;
    const view = new View(map, () => this.redraw());
    this.map = map;
    this.camera = view.camera;
    /** Aborts when the viewer is destroyed, for listeners that should go with it. */
    this.signal = signal;
    this.#view = view;
    this.#told = { spread: view.spread, picked: NONE };
    this.#controls = new Controls(root, view, signal);
    const { canvas } = this.#controls;
    this.#painter = new Painter(canvas, view);
    this.#gestures = new Gestures(canvas, view, signal);
    const on = listen(canvas, signal, view.changed);
    on("keydown", (event) => {
      if (!this.tool?.key?.(event)) {
        pressKey(view, event);
      }
    });
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(canvas);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.#frame);
      root.replaceChildren();
    });
    this.#resize();
    this.redraw();
  }

  /**
   * Shows a result of this map, or none. The camera, the pick and the time stay. A result that is
   * ready only after a later one is dropped.
   * @param {Result | Promise<Result> | null} coming
   */
  async show(coming) {
    this.#given += 1;
    const turn = this.#given;
    const result = await coming;
    if (turn > this.#shown) {
      this.#shown = turn;
      this.#view.show(result);
      this.redraw();
    }
  }

  get result() {
    return this.#view.result;
  }

  /** The result's spread with or without its plan, or else the bare map. */
  get spread() {
    return this.#view.spread;
  }

  /** @param {boolean} isShown */
  showPlan(isShown) {
    this.#view.choose(isShown);
    this.redraw();
  }

  /** The place that was clicked, tapped or gone to by key, or NONE. */
  get picked() {
    return this.#view.picked;
  }

  /** @param {number} index A place, which is brought into view, or NONE. */
  pick(index) {
    this.#view.pick(index);
    this.#reveal(index);
  }

  /** @param {number[]} indices Places to ring until the next call. One is brought into view. */
  highlight(indices) {
    this.#view.pointAt(indices);
    this.#reveal(indices[indices.length >> 1] ?? NONE);
  }

  /** @param {Overlay | null} overlay */
  set overlay(overlay) {
    this.#painter.overlay = overlay;
    this.redraw();
  }

  /** With a tool, the map moves by two fingers, the other mouse buttons and the arrow keys. */
  get tool() {
    return this.#gestures.tool;
  }

  /** @param {Tool | null} tool */
  set tool(tool) {
    this.#gestures.tool = tool;
    this.redraw();
  }

  /** Scrolls the page as far as it takes to see the map. */
  scrollIntoView() {
    this.#controls.frame.scrollIntoView({ block: "nearest" });
  }

  /** Draws in the next frame, once for any number of calls. A tool's calls are followed by one. */
  redraw() {
    if (this.signal.aborted) {
      return;
    }
    this.#controls.update(this.tool !== null);
    this.#frame ||= requestAnimationFrame(() => this.#drawFrame());
    const { spread, picked } = this.#view;
    const told = this.#told;
    this.#told = { spread, picked };
    if (spread !== told.spread) {
      this.dispatchEvent(new Event("spread"));
    }
    if (picked !== told.picked) {
      this.dispatchEvent(new Event("pick"));
    }
  }

  /** Removes its elements and its listeners. */
  destroy() {
    this.#life.abort();
  }

  /** @param {number} index */
  #reveal(index) {
    if (index !== NONE) {
      this.camera.reveal(index);
    }
    this.redraw();
  }

  #resize() {
    const { clientWidth, clientHeight } = this.#controls.canvas;
    // A hidden viewer keeps its camera for when it is back.
    if (clientWidth > 0 && clientHeight > 0) {
      this.camera.resize(clientWidth, clientHeight);
      this.#painter.draw();
      this.#controls.update(this.tool !== null);
    }
  }

  #drawFrame() {
    this.#frame = 0;
    if (this.#view.playing) {
      this.#view.advance(performance.now());
      this.redraw();
    }
    this.#painter.draw();
  }
}
