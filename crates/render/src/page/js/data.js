// What Rust hands the script. A place is known by its index, and a time is a whole number of
// ticks. HTML in it is ready to use: the users' text is escaped. All other text is plain.

/** @import {Packed} from "./unpack.js" */

/** Stands for no time, and for no index. */
export const NONE = -1;

/** @typedef {"square" | "disc" | "ring" | "diamond"} Mark */

/**
 * @typedef {object} PageData
 * @property {MapData} map
 * @property {ResultData} result
 */

/**
 * @typedef {object} MapData From map.rs.
 * @property {number} width In cells, or in the units of the nodes' positions.
 * @property {number} height
 * @property {{ids: string[], xs: Packed, ys: Packed, links: Packed} | null} nodes Null on a grid.
 * @property {Packed} roles For each index, with nothing spreading.
 * @property {Packed} inks The same. On a raster they show its codes.
 * @property {string} legend As HTML.
 * @property {number | null} metresPerUnit From west to east, in the middle of the map.
 * @property {string | null} note How to read the positions, if they are not those on the ground.
 * @property {Style} style
 */

/**
 * @typedef {object} Style From style.rs.
 * @property {string[]} colours The colour of each ink, as #rrggbb.
 * @property {{paper: number, text: number, focus: number, link: number}} inks
 * @property {Role[]} roles Later ones are drawn over earlier ones.
 * @property {Sizes} sizes
 */

/**
 * @typedef {object} Role What a place is in a result.
 * @property {string} name
 * @property {number} ink
 * @property {Mark | null} mark
 * @property {number} mostMarks With more places than this, the role is not marked.
 * @property {number} soFar The role to show while the spread is on its way there.
 * @property {boolean} isPlace False for a blocked cell, and for a node that was cut away.
 * @property {boolean} isAnswer True for a new wall, and for any site.
 * @property {boolean} saysReached Whether its name already says that it is reached.
 */

/**
 * @typedef {object} Sizes The numbers of marks.rs, which explains them.
 * @property {number} nodeScale
 * @property {number} leastNodeRadius
 * @property {number} mostNodeRadius
 * @property {number} cellPerNodeRadius
 * @property {number} markShare
 * @property {number} leastMarkRadius
 * @property {number} leastSmallMarkRadius
 * @property {number} crowd
 * @property {number} rim
 */

/**
 * @typedef {object} ResultData From result.rs.
 * @property {{plan: string, timeUnit: string}} words
 * @property {[number, string][]} names The places that the user has named.
 * @property {SpreadData<Lists>} withPlan
 * @property {SpreadData<Lists> | null} withoutPlan
 * @property {string} tables As HTML.
 * @property {CurveData | null} curve
 */

/**
 * From spread.rs.
 * @template Places
 * @typedef {object} SpreadData
 * @property {string} headline As HTML.
 * @property {string} legend As HTML.
 * @property {Clock | null} clock Scenarios have none.
 * @property {Packed} sites In the order of their table.
 * @property {Places} places
 */

/**
 * @typedef {object} Clock
 * @property {number} ticksPerUnit
 * @property {boolean} isExact Whether no time was rounded to a tick.
 * @property {number} end The tick at which it stops.
 * @property {string} endText That time as the headline has it, without its unit.
 */

/**
 * @typedef {object} Lists Each has an entry for each index.
 * @property {Packed} roles
 * @property {Packed} inks
 * @property {Packed} times
 * @property {Packed} origins
 * @property {Packed | null} chances
 */

/**
 * @typedef {object} CurveData From curve.rs.
 * @property {string} html Its plot, slider and table. `data-plan` is a position among the plans.
 * @property {StepsData | null} steps
 * @property {Packed[]} plans Each a PointData. The result's own plan comes after the last.
 */

/** @typedef {{spread: SpreadData<Lists | Recipe>, tables: string}} PointData */

/**
 * @typedef {object} Recipe From recipe.rs, which explains it.
 * @property {Replay | null} replay
 * @property {Record<"indices" | "roles" | "inks", Packed>} others
 */

/** @typedef {{role: number, ink: number}} Look */

/**
 * @typedef {object} Replay
 * @property {Packed} sources
 * @property {Packed} walls
 * @property {Packed} groups
 * @property {Record<number, [number, Look][] | undefined>} reached
 * @property {Record<number, Look | undefined>} unreached
 */

/**
 * @typedef {object} StepsData From steps.rs. A tick is `parts / perUnit` of the user's unit.
 * @property {number} perUnit
 * @property {number} parts
 * @property {boolean} isExact Whether each step takes a whole number of ticks.
 * @property {boolean} areEqual
 * @property {GridStepsData | LinkStepsData} ways
 */

/**
 * @typedef {object} GridStepsData
 * @property {number} rows
 * @property {number} columns
 * @property {number} kinds Of step: 2, or 4 with diagonals.
 * @property {boolean} backward
 * @property {Packed} times Of each kind, once or for each row.
 * @property {Packed | null} delay
 */

/** @typedef {Record<"starts" | "ends" | "ticks", Packed>} LinkStepsData */
