// The viewer's elements: what they do to the view, and what they say of it.

import { findPart, listen } from "./dom.js";
import { ZOOM_STEP } from "./keys.js";
import { clockText, describePlace, scaleBar } from "./words.js";

/** @import {View} from "./view.js" */

const VIEWER_HTML = `
<div class="controls">
<button class="play" type="button"></button>
<input class="slider" type="range" min="0" step="1" aria-label="Time">
<output class="clock" aria-live="off"></output>
</div>
<div class="controls">
<label class="choice"><input type="checkbox"> <span></span></label>
<span class="zoom"><button class="out" type="button" aria-label="Zoom out">&minus;</button>
<button class="in" type="button" aria-label="Zoom in">+</button>
<button class="fit" type="button">Fit</button></span>
</div>
<div class="frame">
<canvas class="map" tabindex="0" role="application" aria-label="The map"></canvas>
<span class="scale"></span>
</div>
<p class="readout" role="status"></p>
<ul class="legend"></ul>
<p class="note"></p>
<details class="note"><summary>Mouse, touch and keys</summary>
Drag to move and scroll to zoom, or use two fingers. On the map: arrow keys go from place to place
(ten with Shift), Space plays, comma and full stop step in time, W shows or hides the plan, N goes
to its next place, + and &minus; zoom, 0 fits. Arrow keys also work in the tables and on the curve.
</details>`;

/**
 * A screen reader would say a text again each time that it is set.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

export class Controls {
  #legendHtml = "";

  /**
   * Fills `root` with the elements.
   * @param {HTMLElement} root
   * @param {View} view
   * @param {AbortSignal} signal Ends the listening.
   */
  constructor(root, view, signal) {
    root.classList.add("viewer");
    root.innerHTML = VIEWER_HTML;
    this.view = view;
    this.canvas = findPart(root, ".map", HTMLCanvasElement);
    this.frame = findPart(root, ".frame", HTMLElement);
    this.timeRow = findPart(root, ".controls", HTMLElement);
    this.play = findPart(root, ".play", HTMLButtonElement);
    this.slider = findPart(root, ".slider", HTMLInputElement);
    this.clock = findPart(root, ".clock", HTMLOutputElement);
    this.choice = findPart(root, ".choice", HTMLLabelElement);
    this.withPlan = findPart(root, ".choice input", HTMLInputElement);
    this.planName = findPart(root, ".choice span", HTMLElement);
    this.scale = findPart(root, ".scale", HTMLElement);
    this.readout = findPart(root, ".readout", HTMLElement);
    this.legend = findPart(root, ".legend", HTMLElement);
    setText(findPart(root, "p.note", HTMLElement), view.map.note ?? "");
    const { width, height } = view.map.places;
    this.frame.style.aspectRatio = `${width || 1} / ${height || 1}`;

    /** @param {string} selector */
    const on = (selector) => listen(findPart(root, selector, Element), signal, view.changed);
    on(".slider")("input", () => view.seek(this.slider.valueAsNumber));
    on(".choice")("change", () => view.choose(this.withPlan.checked));
    on(".play")("click", () => view.togglePlay(performance.now()));
    on(".in")("click", () => view.zoom(ZOOM_STEP));
    on(".out")("click", () => view.zoom(1 / ZOOM_STEP));
    on(".fit")("click", () => view.camera.fit());
  }

  /**
   * Makes the elements say what the view shows.
   * @param {boolean} hasTool
   */
  update(hasTool) {
    const { view, slider } = this;
    const { spread, result, camera } = view;
    // One finger scrolls the page, unless it has something to do on the map.
    this.canvas.style.touchAction = camera.isFitted && !hasTool ? "pan-y" : "none";
    this.timeRow.hidden = !spread.hasClock;
    slider.disabled = spread.end === 0;
    this.play.disabled = spread.end === 0;
    slider.max = String(spread.end);
    slider.value = String(view.now);
    slider.setAttribute("aria-valuetext", clockText(view));
    setText(this.clock, clockText(view));
    setText(this.play, view.playing ? "Pause" : "Play");
    this.choice.hidden = !result?.withoutPlan;
    this.withPlan.checked = view.showsPlan;
    setText(this.planName, `With ${result?.words.plan ?? ""}`);
    setText(this.readout, describePlace(view));
    if (this.#legendHtml !== spread.legend) {
      this.#legendHtml = spread.legend;
      this.legend.innerHTML = spread.legend;
    }
    const bar = scaleBar(view);
    this.scale.hidden = !bar;
    this.scale.style.width = `${bar?.pixels ?? 0}px`;
    setText(this.scale, bar?.text ?? "");
  }
}
