// Where a job is seen: the maps, the line of progress, and the downloads.

import { findElement, findPart } from "../../../render/src/page/js/dom.js";
import { complain, make } from "./elements.js";
import { Pane } from "./pane.js";
import { Refused, server } from "./server.js";

/** @import {Terrain} from "../../../render/src/page/js/decode.js" */
/** @import {Hand} from "./brush.js" */
/** @import {Complaint} from "./elements.js" */
/** @import {Coat} from "./pane.js" */
/** @import {Done, News} from "./server.js" */
/** @typedef {"idle" | "asking" | "searching" | "proven" | "stopped" | "error"} State */

/** A download that has begun needs its address no longer than this. */
const DOWNLOAD_MILLISECONDS = 60_000;
const WALLS_SO_FAR = "#004c99";
const FILE_KINDS = new Map([
  ["result.html", "A page that works offline"],
  ["result.gif", "The spread as it grows"],
  ["result.csv", "The walls, or each target with its site and time"],
  ["result.geojson", "Walls, sources and sites, for a GIS"],
  ["result.tif", "What became of each cell, for a GIS"],
  ["times.tif", "When each cell is reached, for a GIS"],
  ["result.prj", "The projection that goes beside result.asc"],
  ["times.prj", "The projection that goes beside times.asc"],
  ["lines.geojson", "The walls as lines, with their length and cost"],
]);

/**
 * @param {number} job
 * @param {string} name
 */
async function download(job, name) {
  try {
    const href = URL.createObjectURL(await server.download(job, name));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  } catch (error) {
    if (!(error instanceof Refused)) {
      throw error;
    }
    complain("error", [{ ...error.complaint, fields: ["downloads"] }]);
  }
}

export class Stage {
  /** @type {State} */
  state = "idle";
  /** @type {Terrain | null} */
  map = null;
  /** @type {{coats: Coat[], paints: boolean}} */
  #paint = { coats: [], paints: true };
  /**
   * In scenarios, the best plan of a search that is running.
   * @type {number[]}
   */
  #walls = [];
  #status = findElement(document, "status", HTMLElement);
  #button = findElement(document, "stop", HTMLButtonElement);
  #take = findElement(document, "take", HTMLElement);
  #reopen;

  /**
   * @param {() => Hand} hand
   * @param {() => void} again Asks for the search once more.
   * @param {() => void} reopen Reads the map once more.
   */
  constructor(hand, again, reopen) {
    this.#reopen = reopen;
    this.best = new Pane(findElement(document, "best", HTMLElement), hand);
    this.own = new Pane(findElement(document, "own", HTMLElement), hand);
    this.#button.addEventListener("click", () => {
      if (this.state === "stopped") {
        again();
      } else {
        server.stop().catch((error) => this.fail(error));
      }
    });
  }

  /** @param {Terrain | null} map */
  setMap(map) {
    this.map = map;
    this.best.setMap(map);
    this.own.setMap(this.own.root.hidden ? null : map);
    this.#drawPaint();
  }

  /**
   * @param {Coat[]} coats
   * @param {boolean} paints
   * @param {boolean} compares Whether the user's own plan has a map too.
   */
  showPaint(coats, paints, compares) {
    this.#paint = { coats, paints };
    this.own.root.hidden = !compares;
    this.setMap(this.map);
  }

  #drawPaint() {
    const { coats, paints } = this.#paint;
    const walls = { runs: this.#walls.flatMap((index) => [index, 1]), colour: WALLS_SO_FAR };
    this.best.showPaint([...coats, walls], paints);
    this.own.showPaint(coats, paints);
  }

  /**
   * @param {State} state
   * @param {string} words
   */
  say(state, words) {
    const isRunning = state === "asking" || state === "searching";
    this.state = state;
    document.body.dataset.state = state;
    this.#status.ariaBusy = String(isRunning);
    this.#status.textContent = words;
    if (state !== "proven" && state !== "stopped") {
      findPart(this.best.root, ".score", HTMLElement).textContent = words;
    }
    this.#button.textContent = state === "stopped" ? "Search again" : "Stop";
    this.#button.disabled = !isRunning && state !== "stopped";
    this.#take.hidden = state !== "proven" && state !== "stopped";
  }

  /**
   * A new job is on its way. The last result stays until there is another.
   * @param {boolean} hasOwn
   * @param {boolean} isPuzzle Whether the limit is fixed, whatever the user's own plan costs.
   */
  begin(hasOwn, isPuzzle) {
    complain("error", []);
    complain("warning", []);
    this.say("asking", "Searching.");
    const heading = hasOwn && !isPuzzle ? "The best at the same cost" : "The best plan";
    findPart(this.best.root, "h2", HTMLElement).textContent = heading;
    if (!hasOwn) {
      const limit = isPuzzle ? "" : " Its cost then takes the place of the limit.";
      this.#showOwn(null, `Paint it on either map.${limit}`);
    }
  }

  /**
   * There is no result.
   * @param {"idle" | "error"} state
   * @param {string} words
   * @param {Complaint[]} errors
   */
  clear(state, words, errors = []) {
    this.#showWalls([]);
    this.best.show(null);
    this.#showOwn(null, "");
    this.say(state, words);
    complain("warning", []);
    complain("error", errors);
  }

  /** @param {unknown} error */
  fail(error) {
    if (!(error instanceof Refused)) {
      throw error;
    }
    this.clear("error", `No result: ${error.message}`, [error.complaint]);
  }

  /**
   * Shows the news of a job, until it has ended or `signal` says that there is another.
   * @param {AsyncGenerator<News>} feed
   * @param {AbortSignal} signal
   */
  async follow(feed, signal) {
    try {
      for await (const news of feed) {
        if (signal.aborted || (await this.#hear(news, signal))) {
          return;
        }
      }
    } catch (error) {
      if (!signal.aborted) {
        this.fail(error);
      }
    }
  }

  /**
   * Returns whether the job has ended.
   * @param {News} news
   * @param {AbortSignal} signal
   */
  async #hear(news, signal) {
    switch (news.kind) {
      case "warnings":
        complain("warning", news.warnings);
        return false;
      case "own":
        this.#showOwn(news.result, news.words);
        return false;
      case "progress":
        this.say(this.state, news.words);
        return false;
      case "plan":
      case "walls":
        this.#showWalls(news.kind === "walls" ? news.walls : []);
        this.best.show(news.kind === "plan" ? news.result : null).then(() => {
          if (!signal.aborted && this.state === "asking") {
            this.say("searching", this.#status.textContent ?? "");
          }
        });
        return false;
      case "done":
        await this.best.show(news.result);
        if (!signal.aborted) {
          this.#finish(news);
        }
        return true;
      case "error":
        throw new Refused(news.error);
      case "outdated":
        this.#reopen();
        return true;
      case "replaced":
        this.say("stopped", "Another tab has asked a question, and this search has ended.");
        this.#take.hidden = true;
        return true;
    }
  }

  /** @param {number[]} walls */
  #showWalls(walls) {
    this.#walls = walls;
    this.#drawPaint();
  }

  /**
   * @param {Done["result"] | null} result
   * @param {string} words
   */
  #showOwn(result, words) {
    this.own.show(result);
    findPart(this.own.root, ".score", HTMLElement).textContent = words;
  }

  /** @param {Done} done */
  #finish({ job, words, command, downloads, isProven }) {
    this.#showWalls([]);
    const buttons = downloads.map((name) => {
      const title = FILE_KINDS.get(name.replace(".asc", ".tif")) ?? "";
      return make("button", { title, onclick: () => download(job, name) }, name);
    });
    findElement(document, "downloads", HTMLElement).replaceChildren(...buttons);
    // A line may break only between the words, and not at the dashes of a flag.
    const parts = command.split(" ").flatMap((word) => [" ", make("span", {}, word)]);
    findElement(document, "command", HTMLElement).replaceChildren(...parts.slice(1));
    const answer = this.best.root.querySelector("h1")?.textContent ?? "";
    findPart(this.best.root, ".score", HTMLElement).textContent = answer;
    this.say(isProven ? "proven" : "stopped", `${words} ${answer}`);
  }
}
