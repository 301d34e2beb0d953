// Shows the plan of any point of a curve, chosen by its row, its point or the slider.

import { listen } from "./dom.js";
import { listenToItems, markItems } from "./items.js";
import { decodePoint } from "./rebuild.js";
import { decodeSteps } from "./steps.js";

/** @import {CurveData} from "./data.js" */
/** @import {Result} from "./decode.js" */
/** @import {Steps} from "./steps.js" */
/** @import {Viewer} from "./viewer.js" */

export class CurveControl {
  /** @type {CurveData | null} */
  #curve = null;
  /**
   * The result that came with the curve, which is that of its last point.
   * @type {Result | null}
   */
  #last = null;
  /** @type {Promise<Steps> | null} */
  #steps = null;
  /** The position among the curve's plans of the one that was asked for last. */
  #wanted = 0;
  #isBusy = false;

  /**
   * @param {HTMLElement} root Gets the curve of whatever result the viewer shows.
   * @param {Viewer} viewer
   */
  constructor(root, viewer) {
    this.root = root;
    this.viewer = viewer;
    listenToItems(root, "[data-plan]", viewer.signal, (item, event) => {
      this.#choose(Number(item.dataset.plan));
      if (event.type === "click") {
        viewer.scrollIntoView();
      }
    });
    const on = listen(root, viewer.signal);
    on("input", ({ target }) => {
      if (target instanceof HTMLInputElement) {
        this.#choose(target.valueAsNumber);
      }
    });
  }

  /** Takes the curve of the viewer's result, if that is another. */
  update() {
    const { result } = this.viewer;
    const curve = result?.curve ?? null;
    if (curve !== this.#curve) {
      this.#curve = curve;
      this.#last = result;
      this.#steps = null;
      this.#wanted = curve?.plans.length ?? 0;
      this.root.innerHTML = curve?.html ?? "";
      this.#mark();
    }
  }

  #mark() {
    const { root } = this;
    const chosen = `[data-plan="${this.#wanted}"]`;
    markItems(root, root.querySelectorAll(`g${chosen}, tr${chosen}`));
    const slider = root.querySelector("input");
    const output = root.querySelector("output");
    if (slider && output) {
      slider.valueAsNumber = this.#wanted;
      output.textContent = root.querySelector(`g${chosen}`)?.getAttribute("aria-label") ?? "";
      slider.setAttribute("aria-valuetext", output.textContent);
    }
  }

  /**
   * A replay of a large map takes longer than a move of the slider, so it skips to the latest.
   * @param {number} position
   */
  async #choose(position) {
    this.#wanted = position;
    this.#mark();
    if (this.#isBusy) {
      return;
    }
    this.#isBusy = true;
    this.root.setAttribute("aria-busy", "true");
    try {
      let shown;
      do {
        shown = this.#wanted;
        await this.#show(shown);
      } while (shown !== this.#wanted);
    } finally {
      this.#isBusy = false;
      this.root.removeAttribute("aria-busy");
    }
  }

  /** @param {number} position */
  async #show(position) {
    const { viewer } = this;
    const curve = this.#curve;
    let result = this.#last;
    if (curve && result && position < curve.plans.length) {
      this.#steps ??= curve.steps && decodeSteps(curve.steps);
      const point = await decodePoint(curve.plans[position], viewer.map, await this.#steps);
      result = { ...result, ...point };
    }
    // A new result may have come in the meantime.
    if (curve === this.#curve) {
      await viewer.show(result);
      viewer.showPlan(true);
    }
  }
}
