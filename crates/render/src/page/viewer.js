// Plays the spread on a canvas. A place is known by its index; times are whole numbers of 1 / perUnit.
"use strict";
(async () => {
  const PLAY_SECONDS = 6;
  const element = (id) => document.getElementById(id);
  const data = JSON.parse(element("data").textContent);
  const [canvas, slider, withPlan] = ["map", "time", "plan"].map(element);
  const context = canvas.getContext("2d");
  const isGrid = !data.ids;

  /** Undoes base 64, deflate, zigzag varints and differences. @param {string} text */
  async function unpack(text) {
    const deflated = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const numbers = new Float64Array(bytes.length);
    let count = 0;
    for (let at = 0, previous = 0; at < bytes.length; ) {
      let rest = 0;
      for (let factor = 1, more = true; more; factor *= 128) {
        rest += (bytes[at] & 127) * factor;
        more = bytes[at++] > 127;
      }
      numbers[count++] = previous += rest % 2 ? -(rest + 1) / 2 : rest / 2;
    }
    return numbers.subarray(0, count);
  }

  const pixelOf = Uint32Array.from(data.colours, (colour) => {
    const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
  });

  async function load(packed) {
    const [roles, inks, times, origins] = await Promise.all(["roles", "inks", "times", "origins"].map((key) => unpack(packed[key])));
    const marked = data.roles.map(() => []);
    roles.forEach((role, index) => data.roles[role].mark && marked[role].push(index));
    const end = times.reduce((latest, time) => Math.max(latest, time), 0);
    return { roles, inks: Uint8Array.from(inks), times, origins, marked, end, perUnit: packed.perUnit };
  }

  const views = { with: await load(data.with), without: data.without && (await load(data.without)) };
  const [xs, ys, links] = isGrid ? [] : await Promise.all([data.x, data.y, data.links].map(unpack));
  const cells = isGrid && Object.assign(document.createElement("canvas"), { width: data.width, height: data.height });
  const image = isGrid && new ImageData(data.width, data.height);
  const planned = views.with.marked.filter((_, role) => data.roles[role].plan).flat();
  let view = views.with;
  let now = view.end;
  let painted = null;
  let cursor = -1;
  let playing = null;
  let fitScale, scale, left, top;

  const xOf = (index) => (isGrid ? (index % data.width) + 0.5 : xs[index]);
  const yOf = (index) => (isGrid ? Math.floor(index / data.width) + 0.5 : ys[index]);
  const onScreen = (index) => [left + xOf(index) * scale, top + yOf(index) * scale];
  const nameOf = (index) => (isGrid ? `${Math.floor(index / data.width)},${index % data.width}` : data.ids[index]);
  const timeText = (time) => String(Number((time / view.perUnit).toPrecision(15)));
  const inkOf = (index) => (view.times[index] > now ? data.inks.waiting : view.inks[index]);
  const isShown = (index) => isGrid || view.roles[index] > 0;

  function fit() {
    const [width, height, margin] = [canvas.clientWidth, canvas.clientHeight, 32];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    fitScale = scale = Math.min((width - margin) / (data.width || 1), (height - margin) / (data.height || 1));
    [left, top] = [(width - data.width * scale) / 2, (height - data.height * scale) / 2];
  }

  function zoom(factor, [x, y] = cursor < 0 ? [canvas.clientWidth / 2, canvas.clientHeight / 2] : onScreen(cursor)) {
    const next = Math.min(Math.max(scale * factor, fitScale), isGrid ? Math.max(64, fitScale) : 500 * fitScale);
    [left, top, scale] = [x - ((x - left) * next) / scale, y - ((y - top) * next) / scale, next];
  }

  function shape(kind, [x, y], radius, ink) {
    context.fillStyle = context.strokeStyle = data.colours[ink];
    context.beginPath();
    if (kind === "square") context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    else context.arc(x, y, radius, 0, 2 * Math.PI);
    if (kind === "ring") context.stroke();
    else context.fill();
  }

  function drawGrid() {
    if (!painted || painted.view !== view || painted.now !== now) {
      const pixels = new Uint32Array(image.data.buffer);
      const { times, inks } = view;
      const [time, waiting] = [now, pixelOf[data.inks.waiting]];
      for (let index = 0; index < pixels.length; index++) pixels[index] = times[index] > time ? waiting : pixelOf[inks[index]];
      cells.getContext("2d").putImageData(image, 0, 0);
      painted = { view, now };
    }
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(cells, left, top, data.width * scale, data.height * scale);
    return scale;
  }

  function drawNodes() {
    context.strokeStyle = data.colours[data.inks.link];
    context.lineWidth = 1;
    context.beginPath();
    for (let at = 0; at < links.length; at += 2) {
      context.moveTo(...onScreen(links[at]));
      context.lineTo(...onScreen(links[at + 1]));
    }
    context.stroke();
    const radius = Math.min(Math.max((100 * Math.sqrt(scale / fitScale)) / Math.sqrt(xs.length), 1), 6);
    xs.forEach((_, index) => isShown(index) && shape(radius > 2 ? "disc" : "square", onScreen(index), radius, inkOf(index)));
    return 4 * radius;
  }

  function draw() {
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, canvas.width, canvas.height);
    const cell = isGrid ? drawGrid() : drawNodes();
    context.lineWidth = 2;
    view.marked.forEach((indices, role) => {
      const { mark, ink, plan } = data.roles[role];
      if (indices.length > 20000 || (isGrid && !plan && mark !== "ring" && indices.length > 60)) return;
      const radius = Math.max(cell * 0.34, mark === "ring" || indices.length > 200 ? 2.5 : 5);
      if (mark !== "ring") indices.forEach((index) => shape(mark, onScreen(index), radius + 2, data.inks.paper));
      indices.forEach((index) => shape(mark, onScreen(index), radius, ink));
    });
    if (cursor >= 0) [data.inks.paper, data.inks.text].forEach((ink, ring) => shape("ring", onScreen(cursor), Math.max(cell * 0.7, 8) + 2 * ring, ink));
    Object.assign(slider, { max: view.end, value: now });
    slider.setAttribute("aria-valuetext", timeText(now));
    element("clock").textContent = `Time ${timeText(now)} of ${timeText(view.end)}`;
    element("play").textContent = playing ? "Pause" : "Play";
    if (cursor >= 0) describe();
  }

  function describe() {
    const [role, time, origin] = [data.roles[view.roles[cursor]].name, view.times[cursor], view.origins[cursor]];
    const arrival = time < 0 ? "" : `${role === "reached" ? "" : ", reached"} at ${timeText(time)}`;
    const text = `${nameOf(cursor)}: ${role}${arrival}${origin < 0 ? "" : ` from ${nameOf(origin)}`}`;
    if (element("readout").textContent !== text) element("readout").textContent = text;
  }

  /** The shown node with the least finite `cost` of its offset from a point, or -1. */
  function nearest(x, y, cost) {
    let [found, least] = [-1, Infinity];
    xs.forEach((_, index) => {
      const own = isShown(index) ? cost(xs[index] - x, ys[index] - y) : Infinity;
      if (own < least) [found, least] = [index, own];
    });
    return found;
  }

  function pointAt(event) {
    const [x, y] = [(event.offsetX - left) / scale, (event.offsetY - top) / scale];
    if (!isGrid) cursor = nearest(x, y, Math.hypot);
    else if (x >= 0 && y >= 0 && x < data.width && y < data.height) cursor = Math.floor(y) * data.width + Math.floor(x);
  }

  function goTo(index) {
    if (index === undefined || index < 0) return;
    cursor = index;
    const [x, y] = onScreen(cursor);
    if (x < 0 || x > canvas.clientWidth) left += canvas.clientWidth / 2 - x;
    if (y < 0 || y > canvas.clientHeight) top += canvas.clientHeight / 2 - y;
  }

  function step(across, down, length) {
    if (cursor < 0) return goTo(planned[0] ?? 0);
    const [x, y] = [xOf(cursor), yOf(cursor)];
    if (!isGrid) return goTo(nearest(x, y, (dx, dy) => (dx * across + dy * down > 0 ? Math.hypot(dx, dy) + Math.abs(dx * down + dy * across) : Infinity)));
    const within = (at, size) => Math.min(Math.max(Math.floor(at), 0), size - 1);
    goTo(within(y + down * length, data.height) * data.width + within(x + across * length, data.width));
  }

  function seek(time) {
    playing = null;
    now = Math.min(Math.max(Math.round(time), 0), view.end);
  }

  function togglePlay() {
    const run = (playing = playing ? null : { from: now >= view.end ? 0 : now, since: performance.now() });
    const frame = () => {
      if (playing !== run || !run) return;
      const perSecond = Math.max(view.end / PLAY_SECONDS, 2);
      now = Math.min(Math.floor(run.from + ((performance.now() - run.since) / 1000) * perSecond), view.end);
      if (now >= view.end) playing = null;
      draw();
      requestAnimationFrame(frame);
    };
    frame();
  }

  function chooseView() {
    const [time, atEnd] = [now / view.perUnit, now >= view.end];
    view = withPlan.checked || !views.without ? views.with : views.without;
    seek(atEnd ? view.end : time * view.perUnit);
  }

  const tick = () => Math.ceil(view.end / 1000);
  const keys = {
    ArrowLeft: (length) => step(-1, 0, length),
    ArrowRight: (length) => step(1, 0, length),
    ArrowUp: (length) => step(0, -1, length),
    ArrowDown: (length) => step(0, 1, length),
    " ": togglePlay,
    ",": () => seek(now - tick()),
    ".": () => seek(now + tick()),
    w: () => withPlan.click(),
    n: () => goTo(planned[(planned.indexOf(cursor) + 1) % planned.length]),
    "+": () => zoom(1.5),
    "=": () => zoom(1.5),
    "-": () => zoom(1 / 1.5),
    0: fit,
  };
  const on = (target, type, act) => target.addEventListener(type, (event) => (act(event), draw()), { passive: false });
  on(canvas, "keydown", (event) => {
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(event.shiftKey ? 10 : 1);
  });
  on(canvas, "pointerdown", pointAt);
  on(canvas, "pointermove", (event) => (event.buttons ? ([left, top] = [left + event.movementX, top + event.movementY]) : pointAt(event)));
  on(canvas, "wheel", (event) => (event.preventDefault(), zoom(event.deltaY < 0 ? 1.25 : 0.8, [event.offsetX, event.offsetY])));
  on(slider, "input", () => seek(slider.valueAsNumber));
  on(withPlan, "change", chooseView);
  on(window, "resize", fit);
  Object.entries({ play: togglePlay, in: keys["+"], out: keys["-"], fit }).forEach(([id, act]) => on(element(id), "click", act));

  withPlan.checked = true;
  element("choice").hidden = !views.without;
  fit();
  draw();
  document.body.dataset.ready = "yes";
})();
