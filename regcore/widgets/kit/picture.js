// Shows each frame that Python draws, and tells Python what the pointer and keys do.
// Places are fractions of a panel, from its bottom left corner. The mathematics is all in Python.

const REACH = 14; // how near to a point, in pixels, counts as on it
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const percent = (fraction) => `${100 * fraction}%`;

function add(parent, tag, name) {
  const child = parent.appendChild(document.createElement(tag));
  child.className = `regcore-${name}`;
  return child;
}

// A blob's address takes longer to load, and leaves the picture blank meanwhile.
function dataAddress(png) {
  const bytes = new Uint8Array(png.buffer, png.byteOffset, png.byteLength);
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) {
    text += String.fromCharCode.apply(null, bytes.subarray(i, i + 8192));
  }
  return `data:image/png;base64,${btoa(text)}`;
}

// One event is in flight at a time. Of the moves that pile up behind it, only the last matters.
function messenger(model) {
  const waiting = [];
  let sent = null;
  function next() {
    if (sent || !waiting.length) return;
    sent = Math.random().toString(36);
    model.send({ ...waiting.shift(), id: sent });
  }
  model.on("change:answered", () => {
    if (model.get("answered") === sent) sent = null;
    next();
  });
  return (event) => {
    const last = waiting.at(-1);
    const repeats = ["do", "name", "index"].every((key) => last?.[key] === event[key]);
    if (repeats && ["move", "resize"].includes(event.do)) waiting.pop();
    waiting.push(event);
    next();
  };
}

function addZone(card, name, send) {
  const area = add(card, "div", "zone");
  const ring = add(area, "div", "ring");
  let zone, picked = 0, dragging = false, added = false;
  const act = (what, more) => send({ do: what, name, index: picked, ...more });
  const jumps = () => ["spot", "sliders"].includes(zone.kind);

  function place(event) {
    const box = area.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    return at.map((fraction) => Math.min(1, Math.max(0, fraction)));
  }
  function nearest([x, y]) {
    const { width, height } = area.getBoundingClientRect();
    const gaps = zone.handles.map(([u, v]) => Math.hypot((u - x) * width, (v - y) * height));
    const least = Math.min(...gaps);
    return least <= REACH ? gaps.indexOf(least) : -1;
  }
  function mark(at = zone.handles[picked]) {
    ring.hidden = !at || at.some((fraction) => fraction < 0 || fraction > 1);
    if (at) Object.assign(ring.style, { left: percent(at[0]), bottom: percent(at[1]) });
  }
  function append(at) {
    picked = zone.handles.length;
    act("add", { at });
    zone = { ...zone, handles: [...zone.handles, at] }; // so that it can be dragged at once
  }

  area.onpointerdown = (event) => {
    if (event.button) return;
    const at = place(event), found = nearest(at);
    if (jumps()) act("move", { at });
    else if (found >= 0) picked = found;
    else if (zone.kind === "editable") append(at);
    else return;
    if (found < 0) added = event.timeStamp;
    dragging = true;
    area.setPointerCapture(event.pointerId);
    mark(jumps() ? at : undefined);
  };
  area.onpointermove = (event) => {
    const at = place(event);
    area.classList.toggle("regcore-near", dragging || nearest(at) >= 0);
    if (!dragging) return;
    act("move", { at });
    mark(at);
  };
  area.onlostpointercapture = () => (dragging = false);
  area.ondblclick = (event) => {
    const justAdded = added && event.timeStamp - added < 600;
    if (zone.kind === "editable" && !justAdded && nearest(place(event)) >= 0) act("remove");
  };
  area.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key, count = zone.handles.length, editable = zone.kind === "editable";
    const turn = { n: 1, p: -1 }[key.toLowerCase()];
    if (ARROWS[key]) act("nudge", { by: ARROWS[key].map((d) => d * (event.shiftKey ? 0.1 : 0.02)) });
    else if (turn) picked = (picked + turn + count) % count;
    else if (editable && ["+", "="].includes(key)) append([0.5, 0.5]);
    else if (editable && ["Delete", "Backspace"].includes(key)) act("remove");
    else if (key === "Escape") area.closest(".jp-Cell")?.focus();
    else return;
    mark();
    event.preventDefault();
    event.stopPropagation();
  };

  return (latest) => {
    zone = latest;
    const [left, bottom, width, height] = zone.box.map(percent);
    Object.assign(area.style, { left, bottom, width, height });
    area.dataset.kind = zone.kind;
    if (zone.kind !== "sliders") {
      Object.assign(area, { tabIndex: 0, role: "application", ariaLabel: zone.hint });
      area.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys
    }
    if (dragging) return;
    picked = Math.max(0, Math.min(picked, zone.handles.length - 1));
    mark();
  };
}

const FRAME = ["value", "size", "sentence", "problem", "readout", "zones"];
const currentFrame = (model) => Object.fromEntries(FRAME.map((name) => [name, model.get(name)]));

async function render({ model, el }) {
  el.classList.add("regcore-picture");
  const hint = add(el, "p", "hint");
  const card = add(el, "div", "card");
  const image = add(card, "img", "frame");
  const status = Object.assign(add(el, "p", "status"), { role: "status" });
  const problem = add(status, "span", "problem");
  const sentence = add(status, "span", "sentence");
  const readout = add(el, "pre", "readout");
  const send = messenger(model);
  const zones = {};
  Object.assign(image, { draggable: false, decoding: "sync" });
  for (const text of [status, readout]) text.classList.add("mathjax_ignore", "tex2jax_ignore");

  const shows = {
    value(png) {
      const address = dataAddress(png);
      if (image.src !== address) image.src = address;
    },
    size: ([width, height]) => (card.style.aspectRatio = `${width} / ${height}`),
    sentence: (text) => (image.alt = sentence.textContent = text),
    problem: (text) => (problem.textContent = text),
    readout: (text) => (readout.textContent = text),
    zones(latest) {
      for (const zone of latest) (zones[zone.name] ??= addZone(card, zone.name, send))(zone);
      hint.textContent = [...new Set(latest.map((zone) => zone.hint))].join(" ");
    },
  };
  let shown = {};
  const stop = await followSliders(model, el, (frame) => {
    for (const name of FRAME) if (frame[name] !== shown[name]) shows[name](frame[name]);
    shown = frame;
  });

  // Ask for frames with one pixel for each of the screen's, so that text is sharp.
  let timer, asked;
  function resize() {
    const width = card.clientWidth, density = window.devicePixelRatio;
    if (!width || asked === `${width} ${density}`) return;
    asked = `${width} ${density}`;
    send({ do: "resize", width, density });
  }
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(resize, asked ? 150 : 0);
  };
  const watcher = new ResizeObserver(soon);
  watcher.observe(card);
  window.addEventListener("resize", soon); // zooming changes the density alone
  return () => {
    stop();
    watcher.disconnect();
    window.removeEventListener("resize", soon);
    clearTimeout(timer);
  };
}

export default { render };
