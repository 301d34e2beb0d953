// The requests of routes.rs.

/** @import {MapData, ResultData} from "../../../render/src/page/js/data.js" */
/** @import {Complaint} from "./elements.js" */
/** @import {Runs} from "./runs.js" */

/**
 * @typedef {object} Opened
 * @property {MapData} map
 * @property {number} version That of its files.
 * @property {string} inspection
 * @property {{codes?: {code: number, count: number, open: boolean}[]}} facts
 * @property {Runs} sources The 2-cells of a board.
 * @property {number | null} count Its M.
 * @property {boolean} takesWalls
 */

/**
 * From feed.rs.
 * @typedef {{kind: "warnings", warnings: Complaint[]}
 *   | {kind: "own", words: string, result: ResultData}
 *   | {kind: "progress", words: string}
 *   | {kind: "plan", result: ResultData}
 *   | {kind: "walls", walls: number[]}
 *   | Done
 *   | {kind: "error", error: Complaint}
 *   | {kind: "replaced"}
 *   | {kind: "outdated"}} News
 * @typedef {{words: string, command: string, downloads: string[], isProven: boolean}} Ending
 * @typedef {{kind: "done", job: number, result: ResultData} & Ending} Done
 */

export const TOKEN = new URLSearchParams(location.search).get("token") ?? "";

const TAB_KEY = "spreadlab tab";
/** What tells this tab from the others. It is stored only over a reload, so no copy of the tab gets it. */
const TAB = sessionStorage.getItem(TAB_KEY) ?? crypto.randomUUID();
sessionStorage.removeItem(TAB_KEY);
addEventListener("pagehide", () => sessionStorage.setItem(TAB_KEY, TAB));

/** What the server refused, or that it did not answer. */
export class Refused extends Error {
  /** @param {Complaint} complaint */
  constructor({ fields, text }) {
    super(text);
    this.complaint = { fields, text };
  }
}

const GONE = { fields: [], text: "the workbench has ended; start spreadlab serve again" };

/**
 * @param {string} method
 * @param {string} path
 * @param {{name?: string, job?: string, body?: BodyInit, signal?: AbortSignal}} parts
 */
async function request(method, path, { name = "", job = "", body, signal } = {}) {
  const address = `${path}?${new URLSearchParams({ token: TOKEN, tab: TAB, name, job })}`;
  const answer = await fetch(address, { method, body, signal }).catch(() => null);
  if (!answer?.ok) {
    throw new Refused((await answer?.json().catch(() => null)) ?? GONE);
  }
  return answer;
}

/**
 * @param {Response} answer
 * @returns {AsyncGenerator<News>}
 */
async function* newsIn(answer) {
  const reader = answer.body?.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (;;) {
    const part = await reader?.read().catch(() => null);
    if (!part?.value) {
      throw new Refused(GONE);
    }
    const lines = part.value.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

export const server = {
  /**
   * @param {string} name
   * @param {Blob} body
   */
  add: (name, body) => request("PUT", "/file", { name, body }),

  /** @param {string} name */
  remove: (name) => request("DELETE", "/file", { name }),

  /**
   * @param {string} name
   * @param {Blob} body
   * @returns {Promise<string[]>} The companions that went with an earlier map of that name.
   */
  addMap: async (name, body) => (await request("PUT", "/map", { name, body })).json(),

  /**
   * @param {object} choice
   * @returns {Promise<Opened>}
   */
  open: async (choice) => (await request("POST", "/map", { body: JSON.stringify(choice) })).json(),

  /**
   * Settles once the server has the job. Its news goes on until its last event is taken.
   * @param {string} body
   * @param {AbortSignal} signal
   */
  solve: async (body, signal) => newsIn(await request("POST", "/solve", { body, signal })),

  stop: () => request("POST", "/stop"),

  /**
   * @param {number} job
   * @param {string} name
   */
  download: async (job, name) =>
    (await request("GET", "/download", { name, job: `${job}` })).blob(),
};
