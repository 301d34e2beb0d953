// The ways to a first sheet: an example, a blank grid, a pasted board, or the user's own files.

import { decodeMap } from "../../../render/src/page/js/decode.js";
import { newSheet } from "./questions.js";
import { runsWhere } from "./runs.js";
import { Refused, server } from "./server.js";

/** @import {Sheet} from "./questions.js" */

const VALLEY_COLUMNS = 84;
// biome-ignore format: a row and a column each
const VALLEY_IGNITIONS = [[5, 30], [12, 12], [26, 34], [40, 20], [48, 8]];
/** The files that are likelier than others to be the map, the likeliest first. */
const LIKELY_MAPS = [/\.(tiff?|asc|map|graphml|gml|tsp)(\.gz)?$/i, /\.(png|txt|csv|tsv)(\.gz)?$/i];
const LIKELY_LAYER = /pop|people|value|cost|odds|zone|slope|elev/i;

/** The files that the server holds. */
export class Shelf {
  /** Rises with each change. */
  version = 0;
  #names;
  #mostBytes;

  /**
   * @param {string[]} paths
   * @param {number} mostBytes
   */
  constructor(paths, mostBytes) {
    this.#names = new Set(paths.map((path) => path.split(/[/\\]/)[0]));
    this.#mostBytes = mostBytes;
  }

  /** Those of the files and the folders, without what is in a folder. */
  get names() {
    return [...this.#names].sort();
  }

  /**
   * @param {string} path
   * @param {Blob} content
   */
  async add(path, content) {
    await server.add(path, this.#checked(path, content));
    this.#names.add(path.split("/")[0]);
    this.version += 1;
  }

  /** @param {File} file */
  async addMap(file) {
    for (const name of await server.addMap(file.name, this.#checked(file.name, file))) {
      this.#names.delete(name);
    }
    this.#names.add(file.name);
    this.version += 1;
  }

  /**
   * @param {string} path
   * @param {Blob} content
   */
  #checked(path, content) {
    if (content.size > this.#mostBytes) {
      const text = `${path}: it has over ${this.#mostBytes} bytes (--max-bytes)`;
      throw new Refused({ fields: [], text });
    }
    return content;
  }

  /** @param {File[]} files */
  async addAll(files) {
    for (const file of files) {
      await this.add(file.name, file);
    }
  }

  /**
   * A folder of results takes the place of any of its name, and is added whole or not at all. Of
   * its files, only the messages are needed.
   * @param {string} name
   * @param {File[]} files
   */
  async addFolder(name, files) {
    const messages = files.filter((file) => /(^|\/)messages\//i.test(file.webkitRelativePath));
    await this.remove(name);
    try {
      for (const file of messages.length > 0 ? messages : files) {
        await this.add(file.webkitRelativePath, file);
      }
    } catch (error) {
      await this.remove(name);
      throw error;
    }
  }

  /** @param {string} name */
  async remove(name) {
    await server.remove(name);
    this.#names.delete(name);
    this.version += 1;
  }
}

/**
 * @param {Shelf} shelf
 * @param {File[]} files
 */
export async function startWithFiles(shelf, files) {
  // A layer is often named after its map, with more to it.
  const sorted = [...files].sort((one, other) => one.name.length - other.name.length);
  const likely = LIKELY_MAPS.flatMap((pattern) => sorted.filter(({ name }) => pattern.test(name)));
  const map = likely.find(({ name }) => !LIKELY_LAYER.test(name)) ?? likely[0] ?? sorted[0];
  await shelf.addMap(map);
  await shelf.addAll(files.filter((file) => file !== map));
  return newSheet({ map: map.name });
}

/**
 * @param {Shelf} shelf
 * @param {number} rows
 * @param {number} columns
 */
export async function startBlank(shelf, rows, columns) {
  const map = `blank-${rows}x${columns}.txt`;
  await shelf.add(map, new Blob([`${".".repeat(columns)}\n`.repeat(rows)]));
  return newSheet({ map });
}

/**
 * A board becomes paint on a blank grid, so that its walls can be erased too.
 * @param {Shelf} shelf
 * @param {string} text
 * @param {string} question
 * @returns {Promise<Sheet>}
 */
export async function startWithBoard(shelf, text, question) {
  const name = "the pasted board";
  await shelf.add(name, new Blob([text]));
  const reading = server.open({ name, options: { format: "grid" } });
  const opened = await reading.finally(() => shelf.remove(name));
  const { places, bare, style } = await decodeMap(opened.map);
  const wall = runsWhere(bare.roles.length, (index) => !style.roles[bare.roles[index]].isPlace);
  const sheet = await startBlank(shelf, places.height, places.width);
  return {
    ...sheet,
    fields: { ...sheet.fields, question, viruses: String(opened.count ?? sheet.fields.viruses) },
    paint: { source: opened.sources, wall },
  };
}

/**
 * Each example's name, and how to start it.
 * @param {Shelf} shelf
 * @param {Record<string, string>} texts The files that the page holds.
 * @returns {Record<string, () => Promise<Sheet>>}
 */
export function exampleStarts(shelf, texts) {
  /**
   * @param {RegExp} files
   * @param {Sheet["fields"]} fields
   */
  async function start(files, fields) {
    for (const name of Object.keys(texts).filter((it) => files.test(it))) {
      await shelf.add(name, new Blob([texts[name]]));
    }
    return newSheet(fields);
  }
  const source = VALLEY_IGNITIONS.flatMap(([row, column]) => [row * VALLEY_COLUMNS + column, 1]);
  const valley = {
    map: "valley.asc",
    blocked: "98-99",
    neighbours: "8",
    budget: "10",
    until: "40",
  };
  const metres = { time_unit: "metres", within: "800" };
  const streets = { map: "streets.graphml", weight: "length", question: "soonest" };
  const town = {
    map: "town.csv",
    values: "town.csv:people",
    value_unit: "people",
    question: "most",
  };
  return {
    "Firebreaks for a valley": async () => ({ ...(await start(/^v/, valley)), paint: { source } }),
    "Depots on streets": () => start(/^streets/, { ...metres, ...streets }),
    "Clinics for a town": () => start(/^town/, { ...metres, ...town }),
    "Puzzle 14502": () => startWithBoard(shelf, texts["14502.txt"], "14502"),
    "Puzzle 17142": () => startWithBoard(shelf, texts["17142.txt"], "17142"),
  };
}
