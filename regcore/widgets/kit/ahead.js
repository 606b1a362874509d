// While a slider rests, Python draws its nearby positions. A move to one of them then shows at
// once, however far away the kernel is. Python's own frame for that move follows as usual.

const AHEAD = 12; // positions each way
const REST = 60; // milliseconds of stillness before asking
const MOST_KEPT = 200;

// A position counts steps from the slider's low end.
function positionOf(slider, value) {
  const base = slider.get("base");
  const place = base ? Math.log(value) / Math.log(base) : value;
  return Math.round(((place - slider.get("min")) / slider.get("step")) * 1000) / 1000;
}

function valueAt(slider, position) {
  const step = slider.get("step"), base = slider.get("base");
  const place = Number((slider.get("min") + position * step).toPrecision(12));
  if (position < 0 || place > slider.get("max")) return null;
  return base ? base ** place : Math.abs(place) < step * 1e-6 ? 0 : place;
}

// Calls show(frame) with the right frame for the sliders, and returns a function that stops.
async function followSliders(model, el, show) {
  const ids = model.get("sliders");
  const sliders = await Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
  const now = () => sliders.map((slider) => slider.get("value"));
  const key = (values) => values.map((value, i) => positionOf(sliders[i], value)).join();
  const kept = new Map();
  let era, active, timer, asking = false;
  let newer = null; // once we are ahead of Python: the places visited since

  function keep(values, frame) {
    kept.set(key(values), frame);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  }
  function ask() {
    if (asking || active === undefined) return;
    const values = now(), slider = sliders[active];
    const here = Math.round(positionOf(slider, values[active]));
    const wanted = Array.from({ length: AHEAD }, (_, i) => [here + i + 1, here - i - 1])
      .flat()
      .map((position) => valueAt(slider, position))
      .filter((value) => value !== null)
      .map((value) => values.map((other, i) => (i === active ? value : other)))
      .filter((nearby) => !kept.has(key(nearby)));
    asking = wanted.length > 0;
    if (asking) model.send({ do: "ahead", wanted });
  }
  function askSoon(delay = REST) {
    clearTimeout(timer);
    timer = setTimeout(() => ((timer = null), ask()), delay);
  }
  function arrived() {
    const stamp = model.get("stamp"), frame = currentFrame(model), place = key(stamp.values);
    if (stamp.era !== era) kept.clear(), (newer = null);
    if (stamp.era !== era && era !== undefined) active = undefined;
    era = stamp.era;
    keep(stamp.values, frame);
    if (!newer || newer.has(place) || place === key(now())) show(frame); // never step backwards
    askSoon();
  }
  const moved = sliders.map((_, index) => () => {
    const place = key(now());
    if (kept.has(place)) show(kept.get(place)), (newer = new Set());
    newer?.add(place);
    active = index;
    askSoon();
  });
  function approached(event) {
    const index = ids.findIndex((_, i) => event.target.closest(`.regcore-slider-${i}`));
    if (index >= 0) (active = index), askSoon();
  }

  model.on("change:stamp", arrived);
  model.on("msg:custom", (reply, buffers) => {
    if (reply.do !== "ahead") return;
    asking = false;
    if (reply.era !== era || !reply.frames.length) return;
    reply.frames.forEach((frame, i) => keep(frame.values, { ...frame, value: buffers[i] }));
    if (!timer) ask();
  });
  sliders.forEach((slider, i) => slider.on("change:value", moved[i]));
  const listening = new AbortController();
  for (const type of ["pointerover", "focusin"]) {
    const mine = (event) => el.closest(".regcore-widget")?.contains(event.target);
    document.addEventListener(type, (e) => mine(e) && approached(e), { signal: listening.signal });
  }
  arrived();
  return () => {
    sliders.forEach((slider, i) => slider.off("change:value", moved[i]));
    listening.abort();
    clearTimeout(timer);
  };
}
