// The choice of what to paint and how, and what a stroke then does to the sheet.

import { findElement } from "../../../render/src/page/js/dom.js";
import { make } from "./elements.js";
import { PAINTED_SETS, setsOf } from "./questions.js";
import { withIndices } from "./runs.js";

/** @import {Terrain} from "../../../render/src/page/js/decode.js" */
/** @import {Sheet} from "./questions.js" */

const BRUSH_SHAPES = { cell: "Cell", line: "Line", area: "Area", move: "Move the map" };

/**
 * @param {string} name
 * @param {string} value
 * @param {(Node | string)[]} words
 */
function radio(name, value, ...words) {
  return make("label", {}, make("input", { type: "radio", name, value }), " ", ...words);
}

export class Palette {
  #sets = findElement(document, "sets", HTMLFieldSetElement);
  #shapes = findElement(document, "shapes", HTMLFieldSetElement);
  #erase = findElement(document, "erase", HTMLInputElement);
  set = PAINTED_SETS[0];
  #tool;

  /**
   * @param {{set: string, shape: string}} tool The choice, which is changed in place.
   * @param {() => void} changed
   */
  constructor(tool, changed) {
    this.#tool = tool;
    for (const { name, label, colour } of PAINTED_SETS) {
      const swatch = make("i");
      swatch.style.background = colour;
      this.#sets.append(radio("paint", name, swatch, label));
    }
    for (const [shape, label] of Object.entries(BRUSH_SHAPES)) {
      this.#shapes.append(radio("shape", shape, label));
    }
    for (const input of [...this.#inputs(this.#sets), ...this.#inputs(this.#shapes)]) {
      input.addEventListener("change", () => {
        tool[input.name === "shape" ? "shape" : "set"] = input.value;
        changed();
      });
    }
  }

  get shape() {
    return this.#tool.shape;
  }

  /** @param {HTMLElement} root */
  #inputs(root) {
    return [...root.querySelectorAll("input")];
  }

  /**
   * Offers the sets of the sheet's question.
   * @param {Sheet} sheet
   */
  show(sheet) {
    const sets = setsOf(sheet);
    this.set = sets.find((set) => set.name === this.#tool.set) ?? sets[0];
    const clear = findElement(document, "clear", HTMLElement);
    clear.textContent = `Clear “${this.set.label}”`;
    for (const input of this.#inputs(this.#sets)) {
      input.checked = input.value === this.set.name;
      const isOffered = sets.some((set) => set.name === input.value);
      input.parentElement?.toggleAttribute("hidden", !isOffered);
    }
    for (const input of this.#inputs(this.#shapes)) {
      input.checked = input.value === this.shape;
    }
    const painted = sets.filter((set) => !sheet.fields[set.name]);
    const options = painted.map((set) => set.option ?? set.name);
    this.#sets.nextElementSibling?.setAttribute("data-about", options.join(" "));
  }

  /**
   * The sheet after a stroke. It is the same one if the stroke changes nothing.
   * @param {Sheet} sheet
   * @param {Terrain} map
   * @param {number[]} indices
   * @param {boolean} erases Whether it does so whatever the box says.
   */
  painted(sheet, { bare, style }, indices, erases) {
    const adds = !erases && !this.#erase.checked;
    const taken = adds ? indices.filter((it) => style.roles[bare.roles[it]].isPlace) : indices;
    const { name, clears = [] } = this.set;
    const size = bare.roles.length;
    const runs = withIndices(sheet.paint[name] ?? [], size, taken, adds);
    if (String(runs) === String(sheet.paint[name] ?? [])) {
      return sheet;
    }
    const paint = { ...sheet.paint, [name]: runs };
    for (const other of clears.filter((it) => adds && paint[it]?.length)) {
      paint[other] = withIndices(paint[other] ?? [], size, taken, false);
    }
    return { ...sheet, paint };
  }

  /** @param {Sheet} sheet */
  cleared(sheet) {
    return { ...sheet, paint: { ...sheet.paint, [this.set.name]: [] } };
  }
}
