// The fields, the map's codes and the list of files, as elements that follow the sheet.

import { findElement, findPart } from "../../../render/src/page/js/dom.js";
import { make } from "./elements.js";
import { FIELDS, PAINTED_SETS } from "./questions.js";

/** @import {Field, Sheet} from "./questions.js" */
/** @import {Opened} from "./server.js" */
/** @typedef {(name: string, text: string) => void} SetField */

/** A slider reaches at least this far, and twice as far as a number that is typed. */
const LEAST_SLIDER_END = 20;
/** The other options whose errors stand beside a field. */
const ALSO_ABOUT = new Map([
  ["count", "budget"],
  ["viruses", "count"],
  ["start", "any_source"],
  ["direction", "directed"],
  ["first_row", "header"],
]);
const INPUT_TYPES = new Map([
  ["limit", "number"],
  ["number", "number"],
  ["check", "checkbox"],
]);
/** The fields that are hidden, while they are empty, for a map of the other kind. */
const GRID_FIELDS = ["blocked", "neighbours", "units", "band"];
const TABLE_FIELDS = ["weight", "direction", "columns", "first_row"];
/** The fields that are no flag of their own. */
const FLAGLESS = ["question", "map", "viruses", "start", "direction", "first_row"];

/** @param {[string, string][]} choices */
function optionElements(choices) {
  return choices.map(([value, words]) => new Option(words, value));
}

/**
 * @param {Field} field
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function inputOf({ kind, choices }) {
  if (kind === "choice") {
    return make("select", {}, ...optionElements(choices));
  }
  return make("input", { type: INPUT_TYPES.get(kind) ?? "text", step: "any", autocomplete: "off" });
}

/** One field's elements. */
class FieldRow {
  /** @type {HTMLInputElement | null} */
  slider = null;
  /** The sheet's text when it was last shown. What is half typed stays until that changes. */
  shown = "";

  /**
   * @param {Field} field
   * @param {SetField} set
   */
  constructor(field, set) {
    const { name, kind } = field;
    this.field = field;
    this.option = PAINTED_SETS.find((own) => own.name === name)?.option ?? name;
    const input = inputOf(field);
    input.name = name;
    input.id = `field-${name}`;
    this.input = input;
    if (kind === "layer" || kind === "set") {
      input.setAttribute("list", kind === "set" ? "set-names" : "file-names");
    }
    // Half a name or half a number is seldom meant, but a limit is followed as it is typed.
    input.addEventListener(kind === "limit" ? "input" : "change", () => {
      const isUnticked = input instanceof HTMLInputElement && kind === "check" && !input.checked;
      set(name, isUnticked ? "" : input.value);
    });
    const flag = FLAGLESS.includes(name) ? "" : `--${this.option.replaceAll("_", "-")}`;
    const label = make("label", { htmlFor: input.id }, ` ${field.label} `, make("small", {}, flag));
    this.slot = make("p", { className: "slot", id: `about-${name}` });
    input.setAttribute("aria-describedby", this.slot.id);
    /** @type {HTMLElement[]} */
    let parts = kind === "check" ? [input, label] : [label, input];
    if (kind === "limit") {
      const slider = make("input", { type: "range", ariaLabel: field.label });
      slider.addEventListener("input", () => set(name, slider.value));
      parts = [label, make("div", { className: "limit" }, slider, input)];
      this.slider = slider;
    }
    this.element = make("div", { className: "field" }, ...parts, this.slot);
  }

  /**
   * @param {Sheet} sheet
   * @param {boolean} isIdle Whether it means nothing for the map.
   */
  show(sheet, isIdle) {
    const { input, slider, field } = this;
    const text = sheet.fields[field.name] ?? "";
    this.element.hidden = !field.isAsked(sheet) || (isIdle && text === "");
    // With nothing typed, what is wrong with a set lies in its paint.
    const isAbout = field.kind !== "set" || text !== "";
    this.slot.dataset.about = isAbout ? `${this.option} ${ALSO_ABOUT.get(field.name) ?? ""}` : "";
    if (input instanceof HTMLInputElement && field.kind === "check") {
      input.checked = text !== "";
    } else if (input.value !== text && (text !== this.shown || input !== document.activeElement)) {
      input.value = text;
    }
    this.shown = text;
    if (slider && slider !== document.activeElement) {
      slider.max = String(Math.max(LEAST_SLIDER_END, Math.ceil(2 * Number(text))));
    }
    if (slider) {
      slider.value = text;
    }
  }
}

export class Form {
  /** @type {string[]} */
  #idle = [];
  #rows;
  #set;

  /** @param {SetField} set */
  constructor(set) {
    this.#set = set;
    this.#rows = FIELDS.map((field) => new FieldRow(field, set));
    for (const { field, element } of this.#rows) {
      findPart(document, `[data-group="${field.group}"]`, HTMLElement).append(element);
    }
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    for (const row of this.#rows) {
      row.show(sheet, this.#idle.includes(row.field.name));
    }
  }

  /** @param {Opened | null} opened */
  showReading(opened) {
    const idle = opened?.map.nodes ? GRID_FIELDS : TABLE_FIELDS;
    this.#idle = opened ? idle : [];
    findElement(document, "inspection", HTMLElement).textContent = opened?.inspection ?? "";
    const codes = opened?.facts.codes ?? [];
    const root = findElement(document, "codes", HTMLFieldSetElement);
    const focused = [...root.elements].indexOf(document.activeElement ?? root);
    const boxes = codes.map(({ open }) => make("input", { type: "checkbox", checked: !open }));
    const labels = codes.map(({ code }, at) => make("label", {}, boxes[at], ` ${code}`));
    root.replaceChildren(findPart(root, "legend", HTMLElement), ...labels);
    root.hidden = codes.length < 2;
    root.onchange = () => {
      const blocked = codes.filter((_, at) => boxes[at].checked).map(({ code }) => code);
      this.#set("blocked", blocked.join(","));
    };
    boxes[focused]?.focus();
  }

  /**
   * @param {string[]} names Of the files and the folders.
   * @param {(name: string) => void} remove
   */
  showFiles(names, remove) {
    /** @param {string} prefix */
    const choices = (prefix) => optionElements(names.map((it) => [prefix + it, prefix + it]));
    findElement(document, "field-map", HTMLElement).replaceChildren(...choices(""));
    findElement(document, "file-names", HTMLElement).replaceChildren(...choices(""));
    findElement(document, "set-names", HTMLElement).replaceChildren(...choices("@"));
    const items = names.map((name) => {
      const button = make("button", { ariaLabel: `Remove ${name}`, onclick: () => remove(name) });
      button.textContent = "Remove";
      return make("li", {}, name, button);
    });
    findElement(document, "files", HTMLElement).replaceChildren(...items);
  }
}
