// What can be asked, in plain words: the questions, the sets that are painted, and the fields.

/** @import {Runs} from "./runs.js" */

/**
 * @typedef {object} Sheet All that the user has said. It is replaced, and never changed.
 * @property {Record<string, string | undefined>} fields As they were typed. A ticked box is "on".
 * @property {Record<string, Runs | undefined>} paint
 * @property {string} shape What tells apart the maps that the paint fits. Empty until one is read.
 * @property {Record<string, Sheet["paint"] | undefined>} [laidAside] The paint of other shapes.
 */

const CONTAINS = ["safe", "protect", "risk"];
const COVERS = ["soonest", "fewest", "most", "mean"];
const SEARCHES = [...CONTAINS, ...COVERS];
const PUZZLES = ["14502", "17141", "17142"];

/** @param {Sheet} sheet */
export function kindOf({ fields: { question = "" } }) {
  if (PUZZLES.includes(question)) {
    return "puzzle";
  }
  return COVERS.includes(question) ? "cover" : "contain";
}

/**
 * @typedef {object} PaintedSet
 * @property {string} name
 * @property {string} label
 * @property {string} colour
 * @property {string[]} questions
 * @property {string} [option] The request's name for it, if that is another.
 * @property {string[]} [clears] The sets that no place of it can be in.
 */

/** @type {PaintedSet[]} */
export const PAINTED_SETS = [
  {
    name: "source",
    label: "Sources",
    colour: "#7a1400",
    questions: [...CONTAINS, ...PUZZLES],
    clears: ["wall", "protect", "own_walls"],
  },
  {
    name: "protect",
    label: "Protected places",
    colour: "#009e73",
    questions: CONTAINS,
    clears: ["source", "wall"],
  },
  { name: "target", label: "Targets", colour: "#009e73", questions: COVERS },
  { name: "candidate", label: "Candidates", colour: "#0072b2", questions: COVERS },
  {
    name: "existing",
    option: "source",
    label: "Existing sites",
    colour: "#7a1400",
    questions: COVERS,
    clears: ["wall", "own_sites"],
  },
  {
    name: "wall",
    label: "Standing walls",
    colour: "#000000",
    questions: [...SEARCHES, ...PUZZLES],
    clears: ["source", "protect", "existing", "own_walls", "own_sites"],
  },
  { name: "no_wall", label: "No wall here", colour: "#3d2b8e", questions: CONTAINS },
  { name: "no_site", label: "No site here", colour: "#3d2b8e", questions: COVERS },
  {
    name: "own_walls",
    option: "own",
    label: "My own plan",
    colour: "#b5179e",
    questions: [...CONTAINS, "14502"],
  },
  {
    name: "own_sites",
    option: "own",
    label: "My own plan",
    colour: "#b5179e",
    questions: [...COVERS, "17141", "17142"],
  },
];

/** @param {Sheet} sheet */
export function setsOf({ fields: { question = "" } }) {
  return PAINTED_SETS.filter((set) => set.questions.includes(question));
}

/**
 * The walls or the sites that the user is trying, if any.
 * @param {Sheet} sheet
 */
export function ownPlan(sheet) {
  const runs = sheet.paint[setsOf(sheet).find((set) => set.option === "own")?.name ?? ""];
  return runs?.length ? runs : null;
}

/**
 * @typedef {object} Field
 * @property {string} name Also the request's name for it, and its flag.
 * @property {string} label
 * @property {"limit" | "number" | "text" | "check" | "choice" | "layer" | "set"} kind
 * @property {string} group Where it stands on the page.
 * @property {(sheet: Sheet) => boolean} isAsked
 * @property {[string, string][]} choices Each value with its words.
 */

/**
 * @param {string[]} questions
 * @param {(sheet: Sheet) => unknown} also
 * @returns {Field["isAsked"]}
 */
function askedBy(questions, also = () => true) {
  return (sheet) => questions.includes(sheet.fields.question ?? "") && Boolean(also(sheet));
}

const ALWAYS = () => true;
const IN_SEARCHES = askedBy(SEARCHES);
const IN_COVERS = askedBy(COVERS);
const IN_RISK = askedBy(["risk"]);
const IF_DRAWN = askedBy(["risk"], ({ fields }) => fields.start !== "fires");
const IF_FIRES = askedBy(["risk"], ({ fields }) => fields.start === "fires");
const WITH_SITES = ["soonest", "most", "mean"];

/** @param {Sheet} sheet */
function hasLimit(sheet) {
  return !ownPlan(sheet);
}

/**
 * Each row is a name, a label, a kind, when it is asked, and perhaps its choices.
 * @type {Record<string, [string, string, Field["kind"], Field["isAsked"], [string, string][]?][]>}
 */
// biome-ignore format: a table
const FIELD_GROUPS = {
  question: [
    ["question", "Question", "choice", ALWAYS, [
      ["safe", "Walls: keep the most safe"],
      ["protect", "Walls: protect places cheaply"],
      ["risk", "Walls: plan for an unknown spread"],
      ["soonest", "Sites: reach everything soonest"],
      ["fewest", "Sites: the fewest to reach all in time"],
      ["most", "Sites: reach the most in time"],
      ["mean", "Sites: the shortest mean trip"],
      ["14502", "Puzzle 14502: three walls"],
      ["17141", "Puzzle 17141: M viruses"],
      ["17142", "Puzzle 17142: M active viruses"],
    ]],
    ["budget", "Budget of walls", "limit", askedBy(["safe", "risk"], hasLimit)],
    ["count", "New sites (with costs, what they may cost)", "limit", askedBy(WITH_SITES, hasLimit)],
    ["viruses", "M, the viruses that start", "limit", askedBy(["17141", "17142"])],
    ["within", "In time means within", "limit", askedBy(["fewest", "most"])],
    ["share", "Percent that must be reached, if not all", "number", askedBy(["soonest", "fewest"])],
    ["start", "It starts", "choice", IN_RISK, [
      ["", "at any one of the sources"],
      ["all", "at all the sources"],
      ["anywhere", "at any one place"],
      ["fires", "as in Cell2Fire's results"],
    ]],
    ["scenarios", "Their folder, from the files", "layer", IF_FIRES],
    ["until", "It ends at the time", "number", IF_DRAWN],
    ["chance", "The chance that it crosses a link: 0 to 1, or a network's attribute", "text", IF_DRAWN],
  ],
  map: [["map", "The map's file", "choice", ALWAYS, []]],
  reading: [
    ["blocked", "Blocked codes, such as 0,100-105", "text", ALWAYS],
    ["neighbours", "A cell's neighbours", "choice", ALWAYS, [["", "4: by its sides"], ["8", "8: also by its corners"]]],
    ["diagonal", "How long a diagonal step takes", "number", ({ fields }) => fields.neighbours === "8"],
    ["units", "A step takes", "choice", ALWAYS, [["", "1"], ["map", "its length on the ground"]]],
    ["weight", "The column of a link's time", "text", ALWAYS],
    ["direction", "Links work", "choice", ALWAYS, [["", "as the file says"], ["directed", "one way"], ["undirected", "both ways"]]],
    ["largest_part", "Keep only the largest connected part", "check", ALWAYS],
    ["crs", "Projection, such as EPSG:32633", "text", ALWAYS],
    ["format", "Format, if it is not detected", "text", ALWAYS],
    ["columns", "Columns, such as from,to,time", "text", ALWAYS],
    ["first_row", "The table's first row", "choice", ALWAYS, [["", "is detected"], ["header", "is a header"], ["no_header", "is no header"]]],
    ["decimal", "The decimal mark", "choice", ALWAYS, [["", "is detected"], ["point", "is a point"], ["comma", "is a comma"]]],
    ["encoding", "Encoding, such as windows-1252", "text", ALWAYS],
    ["band", "The band of a TIFF", "number", ALWAYS],
    ["layer", "The layer of a GeoPackage", "text", ALWAYS],
  ],
  layers: [
    ["values", "What each place is worth: FILE or FILE:COLUMN", "layer", IN_SEARCHES],
    ["costs", "What a wall or a site costs", "layer", IN_SEARCHES],
    ["delay", "The time to enter each cell", "layer", (sheet) => IN_COVERS(sheet) || IF_DRAWN(sheet)],
    ["odds", "The odds of starting at each place", "layer", IF_DRAWN],
    ["test_scenarios", "A folder of other fires, to test on", "layer", IN_RISK],
    ["fill", "The number for a layer's gaps", "number", IN_SEARCHES],
  ],
  sets: PAINTED_SETS.filter((set) => set.option !== "own").map((set) => [
    set.name, set.label, "set", askedBy(set.questions, IN_SEARCHES),
  ]),
  report: [
    ["title", "Title", "text", IN_SEARCHES],
    ["time_unit", "The unit of times", "text", IN_SEARCHES],
    ["value_unit", "The unit of values", "text", IN_SEARCHES],
    ["bands", "Count what is reached by these times, such as 30,60", "text", askedBy(["safe", "protect", ...COVERS])],
    ["zones", "And in each of these zones", "layer", IN_SEARCHES],
  ],
  search: [
    ["keep_walls", "A place with a wall keeps its value", "check", askedBy(CONTAINS)],
    ["toward_sites", "Time the trip to a site, not from it", "check", IN_COVERS],
    ["skip_unreachable", "Skip targets that no site could reach", "check", IN_COVERS],
    ["curve", "Also answer for every smaller limit", "check", askedBy(["safe", "risk", ...COVERS])],
    ["step", "In steps of", "number", askedBy(["safe", "risk", ...COVERS], ({ fields }) => fields.curve)],
    ["samples", "Scenarios to draw, if not 500", "number", IF_DRAWN],
    ["time_limit", "Seconds to search, if not 60", "number", IN_SEARCHES],
    ["seed", "Seed", "number", IN_SEARCHES],
  ],
};

/** @type {Field[]} */
export const FIELDS = Object.entries(FIELD_GROUPS).flatMap(([group, rows]) =>
  rows.map(([name, label, kind, isAsked, choices = []]) => {
    return { name, label, kind, group, isAsked, choices };
  }),
);

/**
 * A sheet with nothing painted.
 * @param {Sheet["fields"]} fields
 * @returns {Sheet}
 */
export function newSheet(fields) {
  const limits = { budget: "5", count: "3", viruses: "2", within: "10" };
  return { fields: { question: "safe", ...limits, ...fields }, paint: {}, shape: "" };
}
