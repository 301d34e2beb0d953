// Turns the data of a map and of a result into what the viewer shows.

import { NONE } from "./data.js";
import { decodePlaces } from "./places.js";
import { unpack } from "./unpack.js";

/** @import {Clock, CurveData, Lists, MapData, ResultData, SpreadData, Style} from "./data.js" */
/** @import {Places} from "./places.js" */

/**
 * @typedef {object} Terrain A map, whatever its result.
 * @property {Places} places
 * @property {Style} style
 * @property {Spread} bare The map with nothing spreading.
 * @property {number | null} metresPerUnit
 * @property {string | null} note
 */

/**
 * @typedef {object} Result
 * @property {ResultData["words"]} words
 * @property {Map<number, string>} names
 * @property {Spread} withPlan
 * @property {Spread | null} withoutPlan
 * @property {string} tables
 * @property {CurveData | null} curve
 */

/**
 * @typedef {object} Fates Each list has an entry for each index.
 * @property {Uint8Array} roles Positions among the style's roles.
 * @property {Uint8Array} inks At the end of the spread.
 * @property {Float64Array | null} times When it is reached, or NONE. Null if that is not known.
 * @property {Float64Array | null} origins The source that gets there first, or NONE.
 * @property {Float64Array | null} chances With scenarios, that of being reached, in thousandths.
 */

/**
 * @typedef {object} Facts
 * @property {string} headline
 * @property {string} legend
 * @property {boolean} hasClock
 * @property {Uint8Array} waitingInks For each index, before the spread gets there.
 * @property {number[][]} marked For each role with a mark, the indices that have it.
 * @property {Map<number, number>} numbers The number of each site, in order.
 */

/** @typedef {Fates & Clock & Facts} Spread */

/** @type {Clock} */
const NO_CLOCK = { ticksPerUnit: 1, isExact: true, end: 0, endText: "0" };

/**
 * Adds what follows from the fates of the places.
 * @param {SpreadData<unknown>} data
 * @param {Fates} fates
 * @param {Terrain} map
 * @returns {Promise<Spread>}
 */
export async function completeSpread(data, fates, { style, bare }) {
  const { headline, legend } = data;
  const sites = [...(await unpack(data.sites))];
  /** @type {number[][]} */
  const marked = style.roles.map(() => []);
  const waitingInks = bare.inks.slice();
  for (let index = 0; index < fates.roles.length; index++) {
    const role = fates.roles[index];
    const { mark, soFar } = style.roles[role];
    if (mark) {
      marked[role].push(index);
    }
    if (soFar !== role) {
      waitingInks[index] = style.roles[soFar].ink;
    }
  }
  const numbers = new Map(sites.map((index, at) => [index, at + 1]));
  const clock = { ...(data.clock ?? NO_CLOCK), hasClock: data.clock !== null };
  return { ...fates, ...clock, headline, legend, waitingInks, marked, numbers };
}

/**
 * @param {Lists} lists
 * @returns {Promise<Fates>}
 */
export async function decodeLists(lists) {
  const packed = [lists.roles, lists.inks, lists.times, lists.origins];
  const [roles, inks, times, origins] = await Promise.all(packed.map(unpack));
  const chances = lists.chances === null ? null : await unpack(lists.chances);
  return { roles: new Uint8Array(roles), inks: new Uint8Array(inks), times, origins, chances };
}

/**
 * Whether the spread is still on its way to a place. What comes after the clock has stopped
 * appears at its last moment.
 * @param {Spread} spread
 * @param {number} index
 * @param {number} now
 */
export function isWaiting({ times, end }, index, now) {
  return now < end && (times?.[index] ?? NONE) > now;
}

/**
 * @param {MapData} data
 * @returns {Promise<Terrain>}
 */
export async function decodeMap(data) {
  const { style, legend, metresPerUnit, note } = data;
  const lists = await Promise.all([data.roles, data.inks].map(unpack));
  const [roles, inks] = lists.map((list) => new Uint8Array(list));
  const places = await decodePlaces(data, (index) => style.roles[roles[index]].isPlace);
  const fates = { roles, inks, times: null, origins: null, chances: null };
  const clock = { ...NO_CLOCK, hasClock: false };
  const marks = { marked: style.roles.map(() => []), numbers: new Map() };
  const bare = { ...fates, ...clock, ...marks, headline: "", legend, waitingInks: inks };
  return { places, style, bare, metresPerUnit, note };
}

/**
 * @param {ResultData} data
 * @param {Terrain} map
 * @returns {Promise<Result>}
 */
export async function decodeResult(data, map) {
  /** @param {SpreadData<Lists>} spread */
  const decode = async (spread) => completeSpread(spread, await decodeLists(spread.places), map);
  return {
    ...data,
    names: new Map(data.names),
    withPlan: await decode(data.withPlan),
    withoutPlan: data.withoutPlan && (await decode(data.withoutPlan)),
  };
}
