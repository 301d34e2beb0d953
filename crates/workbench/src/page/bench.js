// Keeps the page and the server in step with the sheet.

import { decodeMap } from "../../../render/src/page/js/decode.js";
import { findElement } from "../../../render/src/page/js/dom.js";
import { Form } from "./form.js";
import { SheetHistory } from "./history.js";
import { mapChoice, missingPaint, taskOf, wrongField, wrongQuestion } from "./job.js";
import { Palette } from "./palette.js";
import { kindOf, ownPlan, setsOf } from "./questions.js";
import { Refused, server, TOKEN } from "./server.js";
import { Stage } from "./stage.js";

/** @import {Hand} from "./brush.js" */
/** @import {Sheet} from "./questions.js" */
/** @import {Opened} from "./server.js" */
/** @import {Shelf} from "./starts.js" */

/**
 * Paint is kept by index, so it fits maps of one size, or with the same nodes in the same order. A
 * board with other 2-cells is another map.
 * @param {Opened} opened
 */
function shapeOf({ map: { width, height, nodes }, sources, count }) {
  let hash = 0;
  for (const letter of [nodes?.ids.join("\n") ?? [width, height], sources, count].join(";")) {
    hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  }
  return `${nodes?.ids.length ?? width * height} ${hash}`;
}

export class Bench {
  /** @type {Opened | null} */
  #opened = null;
  #shape = "";
  /** What the map and the job were last asked for with. */
  #asked = { map: "", job: "" };
  #job = new AbortController();
  #isAsking = false;
  #isStale = false;

  /**
   * @param {Shelf} shelf
   * @param {Sheet} first
   */
  constructor(shelf, first) {
    const update = () => this.update();
    this.shelf = shelf;
    this.history = new SheetHistory(`spreadlab ${TOKEN}`, first, update);
    this.form = new Form((name, text) => {
      const sheet = this.history.now;
      this.history.push({ ...sheet, fields: { ...sheet.fields, [name]: text } }, name);
    });
    this.palette = new Palette(this.history.tool, update);
    const again = () => {
      this.history.attempt += 1;
      update();
    };
    const reopen = () => {
      this.#asked.map = "";
      update();
    };
    this.stage = new Stage(() => this.#hand(), again, reopen);
  }

  /** @returns {Hand} */
  #hand() {
    const { palette, history, stage } = this;
    return {
      shape: palette.shape,
      colour: palette.set.colour,
      isTight: history.now.fields.neighbours === "8",
      apply(indices, erases) {
        const sheet = stage.map && palette.painted(history.now, stage.map, indices, erases);
        if (sheet && sheet !== history.now) {
          history.push(sheet);
        }
      },
    };
  }

  /** To be called after any change. It settles once the server has been asked. */
  update() {
    const { now, past, future } = this.history;
    findElement(document, "bench", HTMLElement).hidden = !now.fields.map;
    findElement(document, "undo", HTMLButtonElement).disabled = past.length === 0;
    findElement(document, "redo", HTMLButtonElement).disabled = future.length === 0;
    this.form.show(now);
    this.palette.show(now);
    this.#showPaint();
    return this.#askInTurn();
  }

  #showPaint() {
    const { palette } = this;
    const sheet = this.history.now;
    const fits = this.#opened && sheet.shape === this.#shape;
    const sets = fits ? setsOf(sheet) : [];
    const coats = sets.map(({ name, colour }) => ({ runs: sheet.paint[name] ?? [], colour }));
    const compares = palette.set.option === "own" || ownPlan(sheet) !== null;
    this.stage.showPaint(coats, palette.shape !== "move", compares);
  }

  /** One request is on its way at a time, so that the server's latest job is the page's. */
  async #askInTurn() {
    this.#isStale = true;
    if (this.#isAsking) {
      return;
    }
    this.#isAsking = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        await this.#ask().catch((error) => this.stage.fail(error));
      }
    } finally {
      this.#isAsking = false;
    }
  }

  async #ask() {
    const choice = mapChoice(this.history.now);
    const map = JSON.stringify([choice, this.shelf.version]);
    if (map !== this.#asked.map) {
      this.#asked.map = map;
      await this.#open(choice);
    }
    if (this.#opened && !this.#isStale) {
      this.#fitPaint(this.#opened);
      await this.#solve(this.#opened);
    }
  }

  /** @param {ReturnType<typeof mapChoice>} choice */
  async #open(choice) {
    const earlier = this.#opened;
    this.#opened = null;
    await this.#dropJob();
    if (!choice.name) {
      findElement(document, "start", HTMLDetailsElement).open = true;
      return;
    }
    this.stage.clear("idle", "Reading the map.");
    try {
      const opened = await server.open(choice);
      if (JSON.stringify(opened.map) !== JSON.stringify(earlier?.map)) {
        this.stage.setMap(await decodeMap(opened.map));
      }
      this.#opened = opened;
      this.#shape = shapeOf(opened);
    } finally {
      this.form.showReading(this.#opened);
      this.form.show(this.history.now);
      this.stage.setMap(this.#opened && this.stage.map);
    }
  }

  /**
   * Paint that does not fit the map is laid aside until it does. A board starts with its 2-cells,
   * and a table with a question about sites.
   * @param {Opened} opened
   */
  #fitPaint({ sources, count, takesWalls }) {
    const sheet = this.history.now;
    const shape = this.#shape;
    if (sheet.shape !== shape) {
      const laidAside = { ...sheet.laidAside, [sheet.shape]: sheet.paint };
      const own = sheet.shape === "" ? sheet.paint : laidAside[shape];
      const paint = { source: sources, candidate: sources, ...own };
      const question = takesWalls || kindOf(sheet) === "cover" ? sheet.fields.question : "soonest";
      const fields = { ...sheet.fields, question, viruses: String(count ?? sheet.fields.viruses) };
      this.history.now = { fields, paint, shape, laidAside };
      this.form.show(this.history.now);
      this.palette.show(this.history.now);
    }
    this.#showPaint();
  }

  async #dropJob() {
    this.#job.abort();
    if (this.#asked.job) {
      this.#asked.job = "";
      // If the job comes back, the server must not take it for one that the user stopped.
      this.history.attempt += 1;
      await server.stop();
    }
  }

  /** @param {Opened} opened */
  async #solve(opened) {
    const { now, attempt } = this.history;
    const missing = missingPaint(now);
    const wrong = wrongQuestion(now, opened) ?? (missing ? null : wrongField(now));
    if (wrong) {
      this.stage.fail(new Refused(wrong));
      return this.#dropJob();
    }
    if (missing) {
      this.stage.clear("idle", missing);
      return this.#dropJob();
    }
    const task = taskOf(now, opened.sources.length > 0);
    const job = JSON.stringify({ map: mapChoice(now), map_version: opened.version, task, attempt });
    if (job !== this.#asked.job) {
      this.#asked.job = job;
      this.#job.abort();
      this.#job = new AbortController();
      const { signal } = this.#job;
      this.stage.begin(ownPlan(now) !== null, kindOf(now) === "puzzle");
      this.stage.follow(await server.solve(job, signal), signal);
    }
  }
}
