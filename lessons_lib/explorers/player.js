// Replays a recording made by recorder.py. It looks up a stop and draws it; it computes nothing.

function add(parent, tag, attributes = {}) {
  const element = ["svg", "path", "text"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function set(element, mark, name, value) {
  if (name === "text") element.textContent = value;
  else if (name === "at") element.setAttribute("d", value.replace(/M[^M]+/g, `$&${mark.set.shape}`));
  else if (name !== "shape") element.setAttribute(name, value);
}

// Draws into `parent`, calls `moved(stop)` after each move, and returns a function that sets it.
export function play(parent, recording, moved = () => {}) {
  const { tiles, width, height, values, sentences } = recording;
  const root = add(parent, "div", { class: "lessons-explorer" });
  root.style.setProperty("--tile", `${(width * 4) / 3}px`);
  root.style.setProperty("--tiles", tiles);

  const controls = add(root, "div", { class: "lessons-controls" });
  const label = add(controls, "label");
  add(label, "span").textContent = recording.label;
  const slider = add(label, "input", {
    type: "range", min: 0, max: values.length - 1, step: 1,
    "aria-label": recording.label,
  });
  // JupyterLab would take these keys for itself. It still gets the others, such as Ctrl+S.
  slider.onkeydown = (event) => {
    if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
  };
  const value = add(label, "b");
  value.style.minWidth = `${Math.max(...values.map((text) => text.length))}ch`;
  const sentence = add(controls, "p", { "aria-live": "polite" });

  // Each tile shows its own part of the one backdrop, so tiles can stack on a narrow screen.
  const row = add(root, "div", { class: "lessons-tiles", role: "img", "aria-label": recording.about });
  const layers = Array.from({ length: tiles }, (_, tile) => {
    const frame = add(row, "div");
    frame.style.aspectRatio = `${width} / ${height}`;
    add(frame, "img", { src: recording.backdrop, alt: "", draggable: false }).style.left = `${-100 * tile}%`;
    return add(frame, "svg", { viewBox: `${tile * width} 0 ${width} ${height}` });
  });

  const changing = [];
  for (const mark of recording.marks) {
    const element = add(layers[mark.tile], "text" in mark.set ? "text" : "path");
    for (const [name, byStop] of Object.entries(mark.set)) {
      if (Array.isArray(byStop)) changing.push({ element, mark, name, byStop });
      else set(element, mark, name, byStop);
    }
    if (mark.handle && Array.isArray(mark.set.d)) drag(layers[mark.tile], mark.set.d);
  }

  let shown;
  function show(stop) {
    for (const { element, mark, name, byStop } of changing) {
      if (byStop[stop] !== byStop[shown]) set(element, mark, name, byStop[stop]);
    }
    slider.value = shown = stop;
    slider.setAttribute("aria-valuetext", values[stop]);
    value.textContent = values[stop];
    sentence.textContent = sentences[stop];
  }

  function move(stop) {
    if (stop === shown) return;
    show(stop);
    moved(stop);
  }

  function drag(layer, paths) {
    const places = paths.map((path) => parseFloat(path.slice(1)));
    const follow = (event) => {
      const { x } = new DOMPoint(event.clientX, 0).matrixTransform(layer.getScreenCTM().inverse());
      const gaps = places.map((place) => Math.abs(place - x));
      const least = Math.min(...gaps);
      move(x > Math.max(...places) ? gaps.lastIndexOf(least) : gaps.indexOf(least));
    };
    layer.classList.add("lessons-handle");
    layer.onpointerdown = (event) => {
      if (event.button !== 0) return;
      layer.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse") follow(event); // A finger may only be scrolling past.
    };
    layer.onpointerup = () => slider.focus({ preventScroll: true });
    layer.onpointermove = (event) => layer.hasPointerCapture(event.pointerId) && follow(event);
  }

  slider.oninput = () => move(slider.valueAsNumber);
  show(recording.start);
  return show;
}

export default {
  render({ model, el }) {
    // Python hears of a move once the slider rests, so that a drag never waits for the kernel.
    let waiting;
    const show = play(el, model.get("recording"), (stop) => {
      clearTimeout(waiting);
      waiting = setTimeout(() => {
        model.set("stop", stop);
        model.save_changes();
      }, 60);
    });
    show(model.get("stop"));
    model.on("change:stop", () => show(model.get("stop")));
  },
};
