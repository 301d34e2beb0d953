// A painted set in short: the first index of each run and its length, in turn.

/** @typedef {number[]} Runs */

/**
 * @param {number} size
 * @param {(index: number) => boolean} isIn
 * @returns {Runs}
 */
export function runsWhere(size, isIn) {
  const runs = [];
  for (let index = 0; index < size; index++) {
    const first = index;
    while (index < size && isIn(index)) {
      index += 1;
    }
    if (index > first) {
      runs.push(first, index - first);
    }
  }
  return runs;
}

/**
 * The same set with some indices added, or else taken out.
 * @param {Runs} runs
 * @param {number} size
 * @param {Iterable<number>} indices
 * @param {boolean} adds
 */
export function withIndices(runs, size, indices, adds) {
  const mask = new Uint8Array(size);
  for (let at = 0; at < runs.length; at += 2) {
    mask.fill(1, runs[at], runs[at] + runs[at + 1]);
  }
  for (const index of indices) {
    mask[index] = Number(adds);
  }
  return runsWhere(size, (index) => mask[index] === 1);
}
