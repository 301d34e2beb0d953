// Undoes pack.rs.

/** @typedef {string} Packed Deflated bytes in base 64. */

/** Each byte of a varint is a digit in this base, plus the base if another byte follows. */
const VARINT_BASE = 128;

/** @param {Packed} text */
function inflate(text) {
  const letters = atob(text);
  const deflated = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) {
    deflated[at] = letters.charCodeAt(at);
  }
  return new Response(
    new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate")),
  );
}

/**
 * Whole numbers, from their differences as zigzag varints. It multiplies where one might shift,
 * since JavaScript's shifts keep only 32 bits.
 * @param {Packed} text
 */
export async function unpack(text) {
  const bytes = new Uint8Array(await inflate(text).arrayBuffer());
  const numbers = new Float64Array(bytes.length);
  let count = 0;
  let previous = 0;
  let size = 0;
  let factor = 1;
  let isNegative = false;
  for (let at = 0; at < bytes.length; at++) {
    const digit = bytes[at] % VARINT_BASE;
    if (factor === 1) {
      // The lowest bit is the sign. Taken off first, it leaves all 53 bits to the number.
      isNegative = digit % 2 === 1;
      size = digit >> 1;
      factor = VARINT_BASE / 2;
    } else {
      size += digit * factor;
      factor *= VARINT_BASE;
    }
    if (bytes[at] < VARINT_BASE) {
      previous += isNegative ? -size - 1 : size;
      numbers[count] = previous;
      count += 1;
      factor = 1;
    }
  }
  return numbers.subarray(0, count);
}

/** @param {Packed} text */
export async function unpackFloats(text) {
  const bytes = new DataView(await inflate(text).arrayBuffer());
  const width = Float64Array.BYTES_PER_ELEMENT;
  const numbers = new Float64Array(bytes.byteLength / width);
  return numbers.map((_, at) => bytes.getFloat64(at * width, true));
}

/** @param {Packed} text */
export function unpackJson(text) {
  return inflate(text).json();
}
