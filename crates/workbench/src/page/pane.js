// One map with its paint, its result and its words. The best plan has one, and the user's own another.

import { decodeResult } from "../../../render/src/page/js/decode.js";
import { findPart } from "../../../render/src/page/js/dom.js";
import { linkReport } from "../../../render/src/page/js/report.js";
import { Viewer } from "../../../render/src/page/js/viewer.js";
import { Brush } from "./brush.js";
import { drawPaint } from "./shapes.js";

/** @import {ResultData} from "../../../render/src/page/js/data.js" */
/** @import {Terrain} from "../../../render/src/page/js/decode.js" */
/** @import {Hand} from "./brush.js" */
/** @import {Runs} from "./runs.js" */
/** @typedef {{runs: Runs, colour: string}} Coat */

/** On a map with more places, unpacking a result would make a drag stutter. */
const MOST_PLACES_WHILE_DRAGGED = 100_000;

export class Pane {
  /** @type {Viewer | null} */
  viewer = null;
  /** @type {Brush | null} */
  #brush = null;
  /** @type {Coat[]} */
  #coats = [];
  /** Settles when no button or finger is down on the map. */
  #released = Promise.resolve();
  /** Settles when all results so far are shown or passed over. */
  #shown = Promise.resolve();
  #turn = 0;
  #hand;

  /**
   * @param {HTMLElement} root
   * @param {() => Hand} hand
   */
  constructor(root, hand) {
    this.root = root;
    this.#hand = hand;
    this.#part("pane").addEventListener("pointerdown", () => {
      const pressed = new AbortController();
      const { signal } = pressed;
      this.#released = new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
      for (const type of ["pointerup", "pointercancel", "blur"]) {
        addEventListener(type, () => pressed.abort(), { signal });
      }
    });
  }

  /** @param {string} name */
  #part(name) {
    return findPart(this.root, `.${name}`, HTMLElement);
  }

  /** @param {Terrain | null} map */
  setMap(map) {
    if ((this.viewer?.map ?? null) === map) {
      return;
    }
    const earlier = this.viewer?.camera;
    this.viewer?.destroy();
    const [headline, curve, tables] = ["headline", "curve", "tables"].map((it) => this.#part(it));
    for (const part of [headline, curve, tables]) {
      part.replaceChildren();
    }
    const viewer = map && new Viewer(this.#part("pane"), map);
    const brush = viewer && new Brush(viewer, this.#hand);
    this.viewer = viewer;
    this.#brush = brush;
    // For the browser's console, and for tests.
    Object.assign(this.#part("pane"), { viewer });
    if (!viewer) {
      return;
    }
    if (earlier?.fitScale === viewer.camera.fitScale) {
      Object.assign(viewer.camera, earlier, { places: viewer.map.places });
    }
    linkReport(viewer, { headline, curve, tables });
    viewer.overlay = (context, camera) => {
      for (const { runs, colour } of this.#coats) {
        drawPaint(context, camera, runs, colour);
      }
      brush?.draw(context);
    };
  }

  /**
   * @param {Coat[]} coats
   * @param {boolean} paints Whether a drag paints, and does not move the map.
   */
  showPaint(coats, paints) {
    this.#coats = coats;
    if (this.viewer) {
      this.viewer.tool = paints ? this.#brush : null;
    }
  }

  /**
   * Shows a result of the map, or none. Of several that wait, only the last is unpacked.
   * @param {ResultData | null} data
   */
  show(data) {
    const { viewer } = this;
    this.#turn += 1;
    const turn = this.#turn;
    const showIfLast = async () => {
      if (viewer && viewer.map.bare.roles.length > MOST_PLACES_WHILE_DRAGGED) {
        await this.#released;
      }
      if (viewer && turn === this.#turn) {
        await viewer.show(data && decodeResult(data, viewer.map));
      }
    };
    this.#shown = this.#shown.then(showIfLast, showIfLast);
    return this.#shown;
  }
}
