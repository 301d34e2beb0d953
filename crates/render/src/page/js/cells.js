// A grid as an image with one pixel for each cell.

import { isWaiting } from "./decode.js";

/** @import {Spread, Terrain} from "./decode.js" */

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) {
    throw new Error("this browser cannot draw on a canvas");
  }
  return context;
}

/**
 * A colour as one pixel of an ImageData, in this machine's byte order.
 * @param {string} colour As #rrggbb.
 */
function pixelOf(colour) {
  const opaque = 0xff;
  const channels = [colour.slice(1, 3), colour.slice(3, 5), colour.slice(5, 7)];
  const bytes = Uint8Array.of(...channels.map((digits) => Number.parseInt(digits, 16)), opaque);
  return new Uint32Array(bytes.buffer)[0];
}

/** It is painted again only when the spread has moved, so to pan or zoom costs one copy. */
export class CellImage {
  /** @type {{spread: Spread, now: number} | null} */
  #painted = null;

  /** @param {Terrain} map */
  constructor({ places, style }) {
    const { width, height } = places;
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.palette = Uint32Array.from(style.colours, pixelOf);
  }

  /**
   * @param {Spread} spread
   * @param {number} now
   */
  at(spread, now) {
    if (this.#painted?.spread !== spread || this.#painted.now !== now) {
      const { palette } = this;
      const { inks, waitingInks } = spread;
      const pixels = new Uint32Array(this.image.data.buffer);
      for (let index = 0; index < pixels.length; index++) {
        pixels[index] = palette[isWaiting(spread, index, now) ? waitingInks[index] : inks[index]];
      }
      contextOf(this.canvas).putImageData(this.image, 0, 0);
      this.#painted = { spread, now };
    }
    return this.canvas;
  }
}
