// From a sheet to the job that job.rs reads.

import { FIELDS, kindOf, ownPlan, setsOf } from "./questions.js";

/** @import {Field, Sheet} from "./questions.js" */
/** @import {Opened} from "./server.js" */
/** @typedef {Record<string, unknown>} Options */

/** The options that the request holds in a group of their own. */
const OPTION_GROUPS = {
  uncertainty: ["scenarios", "test_scenarios", "any_source", "odds", "chance", "until", "samples"],
  search: ["curve", "step", "time_limit", "seed"],
  report: ["title", "time_unit", "value_unit", "bands", "zones"],
};
/** A number has this many digits that are free of the noise of binary fractions. */
const SHARE_DIGITS = 15;
/** The fields without which a question would be another, or none. */
const NEEDED_FIELDS = ["within", "scenarios", "viruses"];
/** A cell or a block. */
const CELLS = /^[\d-]+,[\d-]+$/;
/** The choices whose value is the name of a switch. */
const SWITCHES = { direction: ["directed", "undirected"], first_row: ["header", "no_header"] };

/**
 * A number, or else the text as it is, which the server then refuses by the field's name.
 * @param {string} text
 */
function numberOrText(text) {
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * The items of a set, as so many flags would give them. Semicolons part them, and so do spaces
 * between cells. An id or the name of a file may have spaces in it.
 * @param {string} text
 */
function itemsOf(text) {
  const parted = text.split(";").flatMap((part) => {
    const words = part.trim().split(/,?\s+/);
    return words.every((word) => CELLS.test(word)) ? words : [part.trim()];
  });
  return parted.filter(Boolean).map((item) => ({ text: item }));
}

/**
 * What was typed into a field, as the request takes it.
 * @param {Field} field
 * @param {string} text
 */
function optionOf({ name, kind }, text) {
  switch (name) {
    case "blocked":
      return [text];
    case "columns":
      return text.split(",");
    case "bands":
      return text.split(/[, ]+/).filter(Boolean).map(numberOrText);
    case "neighbours":
      return Number(text);
    case "share":
      return Number((Number(text) / 100).toPrecision(SHARE_DIGITS));
    case "chance":
      return numberOrText(text) === text ? { attribute: text } : { same: Number(text) };
    case "scenarios":
    case "test_scenarios":
      return { folder: text };
  }
  if (kind === "set") {
    return itemsOf(text);
  }
  const forms = { check: true, layer: { file: text }, text, choice: text };
  return kind === "number" || kind === "limit" ? numberOrText(text) : forms[kind];
}

/**
 * The fields of some groups that are asked and filled in.
 * @param {Sheet} sheet
 * @param {string[]} groups
 * @returns {Options}
 */
function optionsOf(sheet, groups) {
  const asked = FIELDS.filter((field) => groups.includes(field.group) && field.isAsked(sheet));
  const typed = asked.map((field) => ({ field, text: sheet.fields[field.name]?.trim() ?? "" }));
  const filled = typed.filter(({ text }) => text !== "");
  return Object.fromEntries(filled.map(({ field, text }) => [field.name, optionOf(field, text)]));
}

/** @param {Sheet} sheet */
export function mapChoice(sheet) {
  const { direction, first_row, ...options } = optionsOf(sheet, ["reading"]);
  for (const chosen of [direction, first_row].filter(Boolean)) {
    options[String(chosen)] = true;
  }
  return { name: sheet.fields.map ?? "", options };
}

/**
 * The fields for the options that the server was started with.
 * @param {Options} options
 * @returns {Sheet["fields"]}
 */
export function readingFields(options) {
  const defaults = ["", "null", "undefined", "false", "cells"];
  const names = FIELDS.filter((field) => field.group === "reading").map((field) => field.name);
  const given = names.filter((name) => !defaults.includes(String(options[name])));
  const fields = Object.fromEntries(given.map((name) => [name, String(options[name])]));
  for (const [name, switches] of Object.entries(SWITCHES)) {
    fields[name] = switches.find((each) => options[each]) ?? "";
  }
  return { ...fields, neighbours: options.neighbours === 8 ? "8" : "" };
}

/**
 * Each set that is painted or typed, under the request's name for it.
 * @param {Sheet} sheet
 * @returns {Options}
 */
function setOptions(sheet) {
  const typed = optionsOf(sheet, ["sets"]);
  const entries = setsOf(sheet).map(({ name, option = name }) => {
    const runs = sheet.paint[name] ?? [];
    return { option, parts: [runs.length > 0 && { runs }, typed[name]].flat().filter(Boolean) };
  });
  const given = entries.filter(({ option, parts }) => option !== "own" && parts.length > 0);
  return Object.fromEntries(given.map(({ option, parts }) => [option, parts]));
}

/**
 * What is wrong with a field in a way that the server could not tell, if anything.
 * @param {Sheet} sheet
 */
export function wrongField(sheet) {
  const given = optionsOf(sheet, ["question"]);
  const asked = FIELDS.filter(
    (field) => NEEDED_FIELDS.includes(field.name) && field.isAsked(sheet),
  );
  const empty = asked.find((field) => given[field.name] === undefined);
  if (empty?.name === "scenarios") {
    return { fields: [empty.name], text: "choose the folder below, under “Files and layers”" };
  }
  if (empty) {
    return { fields: [empty.name], text: "this question needs a value here" };
  }
  const share = Number(given.share ?? 1);
  const text = "it must be above 0, and at most 100";
  return share > 0 && share <= 1 ? null : { fields: ["share"], text };
}

/**
 * Why the question cannot be asked of this kind of map, if it cannot.
 * @param {Sheet} sheet
 * @param {Opened} opened
 */
export function wrongQuestion(sheet, { map, takesWalls }) {
  if (kindOf(sheet) === "puzzle" && map.nodes) {
    return { fields: ["question"], text: "a puzzle needs a grid" };
  }
  const text = "walls stop nothing in a distance table or a point set; ask for sites";
  return kindOf(sheet) === "contain" && !takesWalls ? { fields: ["question"], text } : null;
}

/**
 * What must be painted before there is a question, if anything.
 * @param {Sheet} sheet
 */
export function missingPaint(sheet) {
  const { question, start = "" } = sheet.fields;
  const sets = setOptions(sheet);
  const needsNone = question === "risk" && ["anywhere", "fires"].includes(start);
  if (kindOf(sheet) !== "cover" && !sets.source && !needsNone) {
    return "Paint a source: a place where the spread starts.";
  }
  return question === "protect" && !sets.protect ? "Paint the places to protect." : null;
}

/**
 * @param {Sheet} sheet
 * @param {boolean} isBoard Whether the map has 2-cells, which are its candidates unless told otherwise.
 */
function questionOf(sheet, isBoard) {
  const groups = ["question", "layers", "report", "search"];
  /** @type {Options} */
  const { question, start, ...options } = { ...optionsOf(sheet, groups), ...setOptions(sheet) };
  const everywhere = [{ text: "all" }];
  if (question === "risk" && start !== "all") {
    const sources = start === "anywhere" ? everywhere : options.source;
    options.any_source = start === "fires" ? undefined : sources;
    options.source = undefined;
  }
  if (kindOf(sheet) === "cover") {
    options.mean = question === "mean";
    options.candidate ??= isBoard ? everywhere : undefined;
    if (options.costs) {
      options.budget = options.count;
      options.count = undefined;
    }
  }
  for (const [group, names] of Object.entries(OPTION_GROUPS)) {
    const given = names.filter((name) => options[name] !== undefined);
    if (given.length > 0) {
      options[group] = Object.fromEntries(given.map((name) => [name, options[name]]));
    }
    for (const name of given) {
      options[name] = undefined;
    }
  }
  return { [kindOf(sheet)]: options };
}

/**
 * @param {Sheet} sheet
 * @param {boolean} isBoard
 */
export function taskOf(sheet, isBoard) {
  if (kindOf(sheet) !== "puzzle") {
    return { search: { question: questionOf(sheet, isBoard), own: ownPlan(sheet) } };
  }
  const { question: problem, viruses: count } = optionsOf(sheet, ["question"]);
  const { source: viruses = [], wall: walls = [] } = sheet.paint;
  return { puzzle: { problem, count, viruses, walls, own: ownPlan(sheet) } };
}
