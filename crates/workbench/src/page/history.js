// The sheet with its past and its future. The tab keeps them over a reload.

/** @import {Sheet} from "./questions.js" */

/** This many changes can be undone. */
const MOST_UNDONE = 100;

export class SheetHistory {
  /** @type {Sheet[]} */
  past = [];
  /** @type {Sheet[]} */
  future = [];
  /** How often the user has asked for a search again. */
  attempt = 0;
  /** What is painted, and by what shape. To choose that is no change. */
  tool = { set: "source", shape: "cell" };
  /** The field of the last change. Further changes of it are undone together. */
  #field = "";
  #key;
  #changed;

  /**
   * @param {string} key What the tab keeps it under.
   * @param {Sheet} first Unless the tab has kept one.
   * @param {() => void} changed
   */
  constructor(key, first, changed) {
    this.now = first;
    this.#key = key;
    this.#changed = changed;
    Object.assign(this, JSON.parse(sessionStorage.getItem(key) ?? "{}"));
    addEventListener("pagehide", () => this.#keep());
    // A phone may drop a hidden tab without a word.
    document.addEventListener("visibilitychange", () => this.#keep());
  }

  /**
   * @param {Sheet} sheet
   * @param {string} field
   */
  push(sheet, field = "") {
    if (!field || field !== this.#field) {
      this.past = [...this.past, this.now].slice(-MOST_UNDONE);
    }
    this.future = [];
    this.#go(sheet, field);
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /**
   * @param {Sheet[]} from
   * @param {Sheet[]} to
   */
  #step(from, to) {
    const sheet = from.pop();
    if (sheet) {
      to.push(this.now);
      this.#go(sheet, "");
    }
  }

  /**
   * @param {Sheet} sheet
   * @param {string} field
   */
  #go(sheet, field) {
    this.now = sheet;
    this.#field = field;
    this.#changed();
  }

  #keep() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this));
    } catch {
      // There is no room for it all, and the present matters most.
      sessionStorage.setItem(this.#key, JSON.stringify({ now: this.now, attempt: this.attempt }));
    }
  }
}
