// What the viewer says: the clock, the readout and the scale bar.

import { NONE } from "./data.js";

/** @import {Clock} from "./data.js" */
/** @import {View} from "./view.js" */

/** A time has this many significant digits, but every digit of its whole part. */
const TIME_DIGITS = 4;
/** The same where times are exact, and so may be the user's own. */
const EXACT_DIGITS = 6;
/** Chances come in thousandths. */
const THOUSANDTHS_PER_PERCENT = 10;
/** The scale bar takes at most this share of the frame's width. */
const LONGEST_BAR = 0.3;
const METRES_PER_KILOMETRE = 1000;

/**
 * @param {number} number
 * @param {number} digits
 */
function figure(number, digits) {
  const isLarge = number >= 10 ** digits;
  const options = isLarge ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
  return number.toLocaleString("en", { ...options, useGrouping: false });
}

/**
 * @param {Clock} clock
 * @param {number} tick
 */
function bareTime({ ticksPerUnit, isExact, end, endText }, tick) {
  if (tick === end) {
    return endText;
  }
  if (isExact) {
    return figure(tick / ticksPerUnit, EXACT_DIGITS);
  }
  // It is rounded up, as in the text: the place is reached by the time that is shown.
  const lastDigit = Math.min(10 ** Math.max(String(tick).length - TIME_DIGITS, 0), ticksPerUnit);
  return figure((Math.ceil(tick / lastDigit) * lastDigit) / ticksPerUnit, TIME_DIGITS);
}

/**
 * @param {View} view
 * @param {number} tick
 */
function timeText({ spread, result }, tick) {
  return `${bareTime(spread, tick)} ${result?.words.timeUnit ?? ""}`.trim();
}

/** @param {View} view */
export function clockText(view) {
  const { now, spread } = view;
  return `Time ${bareTime(spread, now)} of ${timeText(view, spread.end)}`;
}

/**
 * @param {View} view
 * @param {number} index
 */
function placeName({ map, result }, index) {
  return result?.names.get(index) ?? map.places.name(index);
}

/**
 * What the place that stands out is, and when and from where it is reached.
 * @param {View} view
 */
export function describePlace(view) {
  const { spread, pointed } = view;
  const index = pointed[0] ?? view.picked;
  if (index === NONE) {
    return "Point at a place, or tap it.";
  }
  const role = view.map.style.roles[spread.roles[index]];
  let text = placeName(view, index);
  if (pointed.length > 1) {
    text += ` and ${pointed.length - 1} more`;
  }
  if (!spread.times && role.isPlace && !role.mark) {
    return text;
  }
  text += `: ${role.name}`;
  if (spread.numbers.has(index)) {
    text += ` ${spread.numbers.get(index)}`;
  }
  const origin = spread.origins?.[index] ?? NONE;
  const time = spread.times?.[index] ?? NONE;
  const reached = role.saysReached ? "" : ", reached";
  const startsHere = time === 0 && (origin === index || role.mark === "disc");
  if (time !== NONE && !startsHere) {
    text += `${reached} at ${timeText(view, time)}`;
    if (spread.numbers.has(origin)) {
      text += ` from site ${spread.numbers.get(origin)}, ${placeName(view, origin)}`;
    }
  }
  const chance = spread.chances?.[index];
  if (chance) {
    text += `${reached} in ${chance / THOUSANDTHS_PER_PERCENT}% of the scenarios`;
  }
  return text;
}

/**
 * A round length on the ground and its width on the screen. Null if the ground's size is unknown.
 * @param {View} view
 */
export function scaleBar({ map, camera }) {
  const metresPerPixel = (map.metresPerUnit ?? 0) / camera.scale;
  const most = metresPerPixel * camera.width * LONGEST_BAR;
  if (!(most > 0 && Number.isFinite(most))) {
    return null;
  }
  const unit = 10 ** Math.floor(Math.log10(most));
  const metres = unit * ([5, 2].find((factor) => factor * unit <= most) ?? 1);
  const text =
    metres >= METRES_PER_KILOMETRE
      ? `${figure(metres / METRES_PER_KILOMETRE, 1)} km`
      : `${figure(metres, 1)} m`;
  return { text, pixels: metres / metresPerPixel };
}
