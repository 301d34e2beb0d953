// The spread of one point of a curve, from what recipe.rs wrote for it.

import { NONE } from "./data.js";
import { completeSpread, decodeLists } from "./decode.js";
import { replay } from "./replay.js";
import { unpack, unpackJson } from "./unpack.js";

/** @import {Look, PointData, Recipe, Replay} from "./data.js" */
/** @import {Fates, Terrain} from "./decode.js" */
/** @import {Steps} from "./steps.js" */
/** @import {Packed} from "./unpack.js" */

/**
 * @param {Replay} data
 * @param {number} ticksPerUnit
 * @param {Terrain} map
 * @param {Steps} steps
 * @returns {Promise<Fates>}
 */
async function replayed(data, ticksPerUnit, { bare, style }, steps) {
  const packed = [data.sources, data.walls, data.groups];
  const [sources, walls, groups] = await Promise.all(packed.map(unpack));
  const open = bare.roles.map((role) => Number(style.roles[role].isPlace));
  for (const wall of walls) {
    open[wall] = 0;
  }
  const { ticks, areas } = replay(steps, open, sources);
  const reached = style.colours.map((_, ink) => data.reached[ink] ?? []);
  const unreached = style.colours.map((_, ink) => data.unreached[ink]);
  const roles = bare.roles.slice();
  const inks = bare.inks.slice();
  const times = new Float64Array(open.length).fill(NONE);
  const origins = times.slice();
  for (let index = 0; index < open.length; index++) {
    /** @type {Look | undefined} */
    let look;
    if (ticks[index] === Infinity) {
      look = unreached[inks[index]];
    } else {
      const time = steps.timeOf(ticks[index]);
      times[index] = Math.round(time * ticksPerUnit);
      origins[index] = sources[areas[index]];
      const looks = reached[groups[areas[index]]];
      for (let at = 0; at < looks.length && looks[at][0] <= time; at++) {
        look = looks[at][1];
      }
    }
    if (look) {
      roles[index] = look.role;
      inks[index] = look.ink;
    }
  }
  return { roles, inks, times, origins, chances: null };
}

/**
 * @param {Recipe} recipe
 * @param {number} ticksPerUnit
 * @param {Terrain} map
 * @param {Steps | null} steps
 */
async function followRecipe({ replay: spread, others }, ticksPerUnit, map, steps) {
  const unknown = { times: null, origins: null, chances: null };
  const fates =
    spread && steps
      ? await replayed(spread, ticksPerUnit, map, steps)
      : { roles: map.bare.roles.slice(), inks: map.bare.inks.slice(), ...unknown };
  const packed = [others.indices, others.roles, others.inks];
  const [indices, roles, inks] = await Promise.all(packed.map(unpack));
  for (const [at, index] of indices.entries()) {
    fates.roles[index] = roles[at];
    fates.inks[index] = inks[at];
  }
  return fates;
}

/**
 * The parts of a result that differ from point to point.
 * @param {Packed} packed
 * @param {Terrain} map
 * @param {Steps | null} steps The curve's.
 */
export async function decodePoint(packed, map, steps) {
  /** @type {PointData} */
  const { spread, tables } = await unpackJson(packed);
  const { places, clock } = spread;
  const fates = await ("others" in places
    ? followRecipe(places, clock?.ticksPerUnit ?? 1, map, steps)
    : decodeLists(places));
  return { withPlan: await completeSpread(spread, fates, map), tables };
}
