// The words round a viewer: the headline, the curve and the tables of whatever it shows.

import { CurveControl } from "./curve.js";
import { linkRows } from "./rows.js";

/** @import {Viewer} from "./viewer.js" */

/**
 * Keeps three elements in step with a viewer, for its life.
 * @param {Viewer} viewer
 * @param {Record<"headline" | "curve" | "tables", HTMLElement>} elements
 */
export function linkReport(viewer, { headline, curve, tables }) {
  const { signal } = viewer;
  const control = new CurveControl(curve, viewer);
  let shownTables = "";
  let width = headline.offsetWidth;

  function update() {
    const { result, spread } = viewer;
    // A shorter headline would pull the controls from under the pointer.
    const keepsHeight = result && width === headline.offsetWidth && headline.firstChild;
    headline.style.minHeight = keepsHeight ? `${headline.offsetHeight}px` : "";
    width = headline.offsetWidth;
    headline.innerHTML = spread.headline;
    if (shownTables !== (result?.tables ?? "")) {
      shownTables = result?.tables ?? "";
      tables.innerHTML = shownTables;
    }
    control.update();
  }

  viewer.addEventListener("spread", update, { signal });
  linkRows(tables, viewer);
}
