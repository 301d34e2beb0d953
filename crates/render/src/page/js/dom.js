// Finds the elements and the data of a page, and listens to them.

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} kind
 */
export function findPart(root, selector, kind) {
  const element = root.querySelector(selector);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${kind.name} that is ${selector}`);
  }
  return element;
}

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} id
 * @param {new () => T} kind
 */
export function findElement(root, id, kind) {
  return findPart(root, `#${id}`, kind);
}

/** What the page was written with. */
export function pageData() {
  return JSON.parse(findElement(document, "data", HTMLScriptElement).text);
}

/**
 * A function that adds listeners to `target`.
 * @param {EventTarget} target
 * @param {AbortSignal} signal Removes them all.
 * @param {() => void} [after] Called after each of them.
 */
export function listen(target, signal, after) {
  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} act
   */
  function on(type, act) {
    /** @param {Event} event */
    function listener(event) {
      act(/** @type {HTMLElementEventMap[Type]} */ (event));
      after?.();
    }
    target.addEventListener(type, listener, { passive: false, signal });
  }
  return on;
}
