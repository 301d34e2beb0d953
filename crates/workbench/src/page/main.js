// Starts the workbench, and ties its buttons, its keys and dropped files to it.

import { findElement, pageData } from "../../../render/src/page/js/dom.js";
import { Bench } from "./bench.js";
import { complain, make } from "./elements.js";
import { readingFields } from "./job.js";
import { newSheet } from "./questions.js";
import { Refused } from "./server.js";
import { exampleStarts, Shelf, startBlank, startWithBoard, startWithFiles } from "./starts.js";

/** @import {Sheet} from "./questions.js" */

/**
 * @typedef {object} Start From mod.rs.
 * @property {string | null} map
 * @property {Record<string, unknown>} options
 * @property {string[]} files
 * @property {number} mostBytes
 * @property {string[]} formats
 * @property {Record<string, string>} examples
 */

/** @type {Start} */
const start = pageData();
const shelf = new Shelf(start.files, start.mostBytes);
const reading = readingFields(start.options);
const bench = new Bench(shelf, newSheet({ ...reading, map: start.map ?? undefined }));
const starts = findElement(document, "start", HTMLDetailsElement);

function showFiles() {
  bench.form.showFiles(shelf.names, (name) => change("files", () => shelf.remove(name)));
  bench.form.show(bench.history.now);
}

/**
 * Changes the files, and goes to a new sheet if `work` gives one.
 * @param {string} slot Where an error is shown.
 * @param {() => Promise<Sheet | undefined> | Promise<void>} work
 */
async function change(slot, work) {
  try {
    const sheet = await work();
    if (sheet) {
      starts.open = false;
      bench.history.push(sheet);
    }
    bench.update();
  } catch (error) {
    if (!(error instanceof Refused)) {
      throw error;
    }
    // Some of the files may have changed all the same.
    await bench.update();
    complain("error", [{ ...error.complaint, fields: [slot] }]);
  } finally {
    showFiles();
  }
}

/** @param {File[]} files */
function openFiles(files) {
  change("open", async () => {
    const sheet = await startWithFiles(shelf, files);
    findElement(document, "reading", HTMLDetailsElement).open = true;
    // The flags of a command that named no map are for the first one.
    return bench.history.now.fields.map ? sheet : newSheet({ ...reading, ...sheet.fields });
  });
}

/** @param {File[]} files */
function addFiles(files) {
  findElement(document, "files", HTMLElement).closest("details")?.setAttribute("open", "");
  change("files", () => shelf.addAll(files));
}

/** @param {File[]} files Those of a folder of Cell2Fire's results. */
function addFolder(files) {
  const [scenarios] = files[0].webkitRelativePath.split("/");
  change("files", async () => {
    await shelf.addFolder(scenarios, files);
    const sheet = bench.history.now;
    return sheet.fields.scenarios
      ? undefined
      : { ...sheet, fields: { ...sheet.fields, scenarios } };
  });
}

function listenToStarts() {
  for (const [name, work] of Object.entries(exampleStarts(shelf, start.examples))) {
    const button = make("button", { onclick: () => change("open", work) }, name);
    findElement(document, "examples", HTMLElement).append(button);
  }
  /** @type {Record<string, (typed: (name: string) => string) => Promise<Sheet>>} */
  const forms = {
    blank: (typed) => startBlank(shelf, Number(typed("rows")), Number(typed("columns"))),
    paste: (typed) => startWithBoard(shelf, typed("board"), typed("problem")),
  };
  for (const [id, work] of Object.entries(forms)) {
    const form = findElement(document, id, HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      change(id, () => work((name) => String(new FormData(form).get(name))));
    });
  }
}

function listenToFiles() {
  const takers = { open: openFiles, add: addFiles, "add-folder": addFolder };
  for (const [id, take] of Object.entries(takers)) {
    const input = findElement(document, id, HTMLInputElement);
    input.addEventListener("change", () => {
      if (input.files?.length) {
        take([...input.files]);
      }
      // The same file can then be chosen again, once it is mended.
      input.value = "";
    });
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) {
      event.preventDefault();
      const isOnStarts = event.target instanceof Node && starts.contains(event.target);
      (isOnStarts || !bench.history.now.fields.map ? openFiles : addFiles)(files);
    }
  });
}

function listenToHistory() {
  const { history, palette } = bench;
  const buttons = {
    undo: () => history.undo(),
    redo: () => history.redo(),
    clear: () => history.push(palette.cleared(history.now)),
  };
  for (const [id, act] of Object.entries(buttons)) {
    findElement(document, id, HTMLButtonElement).addEventListener("click", act);
  }
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isInText =
      event.target instanceof Element && event.target.matches("textarea, [type=text]");
    if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key) && !isInText) {
      event.preventDefault();
      (key === "y" || event.shiftKey ? buttons.redo : buttons.undo)();
    }
  });
}

const formats = make("datalist", { id: "formats" }, ...start.formats.map((it) => new Option(it)));
document.body.append(formats);
findElement(document, "field-format", HTMLElement).setAttribute("list", formats.id);
listenToStarts();
listenToFiles();
listenToHistory();
findElement(document, "reading", HTMLDetailsElement).open = start.map !== null;
starts.open = !bench.history.now.fields.map;
showFiles();
bench.update();
document.body.dataset.ready = "yes";
