// The keys that work on the map.

/** @import {View} from "./view.js" */

/** How much a key or a button zooms. */
export const ZOOM_STEP = 1.5;
/** The cells that an arrow key moves by with Shift. */
const LONG_STEP = 10;

/**
 * @param {View} view
 * @param {KeyboardEvent} event
 */
export function pressKey(view, event) {
  const steps = event.shiftKey ? LONG_STEP : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    arrowleft: () => view.movePick({ x: -1, y: 0 }, steps),
    arrowright: () => view.movePick({ x: 1, y: 0 }, steps),
    arrowup: () => view.movePick({ x: 0, y: -1 }, steps),
    arrowdown: () => view.movePick({ x: 0, y: 1 }, steps),
    " ": () => view.togglePlay(performance.now()),
    ",": () => view.stepTime(-1),
    ".": () => view.stepTime(1),
    w: () => view.choose(!view.showsPlan),
    n: () => view.pickNextOfAnswer(),
    "+": () => view.zoom(ZOOM_STEP),
    "=": () => view.zoom(ZOOM_STEP),
    "-": () => view.zoom(1 / ZOOM_STEP),
    0: () => view.camera.fit(),
  };
  const action = actions[event.key.toLowerCase()];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
}
