// The boxes and arrows, drawn where placing.py and arrows.py put them.

const SMALLEST_SCALE = 0.72; // below it the labels can't be read, so the drawing scrolls
const LARGEST_SCALE = 1.15;

/** Returns a function that fades all but one variable's edges, or none for null. */
function setUpDiagram({ drawing, edges, about }, { onEdge, onVariable }) {
  let chosen = null;
  // Weak edges stay thin even where there is no stronger one.
  const strongest = Math.max(0.4, edges[0].strength);
  const arrows = drawing.arrows.map(({ curve, label }, n) => {
    const edge = edges[n];
    const title = `${edgeText(edge)}: ${signText(edge)}, ${some(edge.lag, about.settings.period)}`;
    const width = 1 + (4.5 * edge.strength) / strongest;
    const parts = [arrowShape(curve, width, edge), lagShape(label, edge.lag, signClass(edge))];
    for (const part of parts) {
      part.append(shape("title", {}, title));
      respond(
        part,
        () => onEdge(edge),
        (other) => other === edge,
      );
    }
    return { edge, parts };
  });
  const boxes = drawing.boxes.map(({ name, centre }) => {
    const box = boxShape(name, centre, drawing.size);
    respond(box, () => onVariable(name === chosen ? null : name), touches(name));
    return { name, box };
  });

  function respond(node, onClick, wanted) {
    node.addEventListener("click", onClick);
    node.addEventListener("pointerenter", () => highlight(wanted));
    node.addEventListener("pointerleave", () => highlight(touches(chosen)));
  }

  function highlight(wanted) {
    const names = new Set(edges.filter(wanted).flatMap((edge) => [edge.cause, edge.effect]));
    for (const { edge, parts } of arrows) {
      for (const part of parts) part.classList.toggle("faded", !wanted(edge));
    }
    for (const { name, box } of boxes) {
      box.classList.toggle("faded", !names.has(name));
      box.classList.toggle("chosen", name === chosen);
    }
  }

  const svg = shape(
    "svg",
    { role: "img", "aria-label": "The graph. The table below lists its edges." },
    ...arrows.map(({ parts }) => parts[0]).reverse(),
    ...boxes.map(({ box }) => box),
    ...arrows.map(({ parts }) => parts[1]).reverse(),
  );
  byId("diagram").append(svg);
  fitToContent(svg);
  showLegend(about.settings.period);
  return (name) => {
    chosen = name;
    highlight(touches(name));
  };
}

const touches = (name) => (edge) => name === null || edge.cause === name || edge.effect === name;

function fitToContent(svg) {
  const { x, y, width, height } = svg.getBBox();
  svg.setAttribute("viewBox", `${x - 4} ${y - 4} ${width + 8} ${height + 8}`);
  svg.style.minWidth = `${width * SMALLEST_SCALE}px`;
  svg.style.maxWidth = `${width * LARGEST_SCALE}px`;
}

function arrowShape([start, first, second, tip], width, edge) {
  const angle = Math.atan2(tip[1] - second[1], tip[0] - second[0]);
  const [length, half] = [8 + width, 3 + width * 0.8];
  // The line stops under the head, or its square end would blunt the tip.
  const back = ([x, y], by) => [x - by * Math.cos(angle), y - by * Math.sin(angle)];
  const d = `M${start}C${first} ${back(second, length / 2)} ${back(tip, length - 1)}`;
  return shape(
    "g",
    { class: `arrow ${signClass(edge)}` },
    shape("path", { class: "reach", d }),
    shape("path", { class: "line", d, "stroke-width": width }),
    shape("path", {
      class: "head",
      d: `M0 0L${-length} ${half}V${-half}z`,
      transform: `translate(${tip}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}

function lagShape(centre, lag, sign = "") {
  const width = 10 + 7 * String(lag).length;
  return shape(
    "g",
    { class: `lag ${sign}`, transform: `translate(${centre})` },
    shape("rect", { x: -width / 2, y: -8.5, width, height: 17, rx: 8.5 }),
    shape("text", {}, String(lag)),
  );
}

function boxShape(name, [x, y], [width, height]) {
  const frame = { x: x - width / 2, y: y - height / 2, width, height };
  return shape(
    "g",
    { class: "box" },
    shape("rect", { ...frame, rx: 6 }),
    // HTML wraps and shortens a name in any script, which SVG's text can't.
    shape(
      "foreignObject",
      frame,
      element("div", { title: name }, element("span", { dir: "auto" }, name)),
    ),
  );
}

function showLegend(period) {
  const entry = (text, picture) =>
    element(
      "span",
      {},
      shape("svg", { viewBox: "0 -10 40 20", "aria-hidden": "true" }, picture),
      text,
    );
  const sample = (sign) =>
    arrowShape(
      [0, 13, 26, 40].map((x) => [x, 0]),
      2.5,
      { sign },
    );
  byId("graph-legend").replaceChildren(
    entry("Moves the same way (+)", sample(1)),
    entry("Moves the opposite way (−)", sample(-1)),
    entry(`Lag in ${period}s`, lagShape([30, 0], 2)),
    element("span", {}, "Thicker is stronger"),
  );
}
