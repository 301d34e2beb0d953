// Starts the viewer of a saved page, on the data that the page holds.

import { decodeMap, decodeResult } from "./decode.js";
import { findPart, pageData } from "./dom.js";
import { linkReport } from "./report.js";
import { Viewer } from "./viewer.js";

/** @import {PageData} from "./data.js" */

/** @param {PageData} data */
async function startPage(data) {
  /** @param {string} name */
  const part = (name) => findPart(document, `.${name}`, HTMLElement);
  const map = await decodeMap(data.map);
  const result = await decodeResult(data.result, map);
  const root = part("viewer");
  const viewer = new Viewer(root, map);
  linkReport(viewer, { headline: part("headline"), curve: part("curve"), tables: part("tables") });
  await viewer.show(result);
  // For the browser's console, and for tests.
  Object.assign(root, { viewer });
}

await startPage(pageData());
document.body.dataset.ready = "yes";
