// Links the rows of sites and walls to the map, both ways.

import { listen } from "./dom.js";
import { itemOf, listenToItems, markItems } from "./items.js";

/** @import {Item} from "./items.js" */
/** @import {Viewer} from "./viewer.js" */

const ROW = "[data-places]";

/** @param {Item | null} row */
function placesOf(row) {
  return row?.dataset.places?.split(" ").map(Number) ?? [];
}

/**
 * Links the tables under `root`, and any that take their place later, for the viewer's life.
 * @param {HTMLElement} root
 * @param {Viewer} viewer
 */
export function linkRows(root, viewer) {
  const { signal } = viewer;
  const on = listen(root, signal);
  on("pointerover", (event) => {
    // A finger that passes over a row is scrolling.
    if (event.pointerType !== "touch") {
      viewer.highlight(placesOf(itemOf(event, ROW)));
    }
  });
  on("focusin", (event) => viewer.highlight(placesOf(itemOf(event, ROW))));
  on("pointerleave", () => viewer.highlight([]));
  on("focusout", () => viewer.highlight([]));
  listenToItems(root, ROW, signal, (row, event) => {
    viewer.pick(placesOf(row)[0]);
    viewer.highlight(placesOf(row));
    if (event.type === "click") {
      viewer.scrollIntoView();
    }
  });
  function markRows() {
    markItems(root, root.querySelectorAll(`tr[data-places~="${viewer.picked}"]`));
  }
  viewer.addEventListener("pick", markRows, { signal });
  viewer.addEventListener("spread", markRows, { signal });
}
