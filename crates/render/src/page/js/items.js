// Rows of a table, or points of a plot, as things to choose. Each list is one stop of the Tab key.

import { listen } from "./dom.js";

/** @typedef {HTMLElement | SVGElement} Item */

/** @type {Record<string, number | undefined>} */
const ITEM_STEPS = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

/**
 * The item that an event came from.
 * @param {Event} event
 * @param {string} selector
 * @returns {Item | null}
 */
export function itemOf({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * A click, Enter or Space chooses an item, and an arrow key the one beside it. The items may be
 * replaced at any time.
 * @param {HTMLElement} root
 * @param {string} selector
 * @param {AbortSignal} signal Ends the listening.
 * @param {(item: Item, event: Event) => void} choose
 */
export function listenToItems(root, selector, signal, choose) {
  const on = listen(root, signal);
  on("click", (event) => {
    const item = itemOf(event, selector);
    if (item) {
      choose(item, event);
    }
  });
  on("keydown", (event) => {
    const item = itemOf(event, selector);
    const step = event.key === "Enter" || event.key === " " ? 0 : ITEM_STEPS[event.key];
    if (!item?.parentElement || step === undefined || event.altKey) {
      return;
    }
    event.preventDefault();
    const items = /** @type {Item[]} */ ([...item.parentElement.querySelectorAll(selector)]);
    const next = items[Math.min(Math.max(items.indexOf(item) + step, 0), items.length - 1)];
    next.focus();
    choose(next, event);
  });
}

/**
 * Marks some items as the current ones and no others, and scrolls their tables, but not the page.
 * @param {HTMLElement} root
 * @param {Iterable<Item>} items
 */
export function markItems(root, items) {
  for (const marked of root.querySelectorAll("[aria-current]")) {
    marked.removeAttribute("aria-current");
  }
  for (const item of items) {
    item.setAttribute("aria-current", "true");
    item.parentElement?.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    item.tabIndex = 0;
    const table = item.closest(".table");
    if (table) {
      const frame = table.getBoundingClientRect();
      const row = item.getBoundingClientRect();
      // The header stays at the top, and hides as much as a row.
      if (row.top < frame.top + row.height || row.bottom > frame.bottom) {
        table.scrollTop += row.top - frame.top - (frame.height - row.height) / 2;
      }
    }
  }
}
