// Makes elements, and puts errors and warnings beside their fields. Text only ever goes in as text.

/**
 * @typedef {object} Complaint From complaint.rs.
 * @property {string[]} fields The options that it is about, the likeliest first.
 * @property {string} text
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * The place for what there is to say of a field, unless that is not a part of the question.
 * @param {string} field
 */
function slotOf(field) {
  const slots = [...document.querySelectorAll(".slot")].filter((slot) => !slot.closest("[hidden]"));
  return slots.find((slot) => slot.getAttribute("data-about")?.split(" ").includes(field));
}

/**
 * Shows these in the place of all earlier ones of their kind.
 * @param {"error" | "warning"} kind
 * @param {Complaint[]} complaints
 */
export function complain(kind, complaints) {
  for (const earlier of document.querySelectorAll(`.slot > .${kind}`)) {
    earlier.remove();
  }
  for (const { fields, text } of complaints) {
    const slot = [...fields, "result", "open"].map(slotOf).find(Boolean);
    slot?.append(make("span", { className: kind, role: kind === "error" ? "alert" : null }, text));
    slot?.closest("details")?.setAttribute("open", "");
  }
  for (const input of document.querySelectorAll(".field [name]")) {
    const isWrong = input.closest(".field")?.querySelector(".error");
    input.setAttribute("aria-invalid", String(Boolean(isWrong)));
  }
}
