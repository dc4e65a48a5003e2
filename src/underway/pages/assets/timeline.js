// Events over time, stacked by category.

/** The days to chart: those of the articles, and of the events unless a minority lie far before. */
function defaultSpan(events, published) {
  const days = Float64Array.from(events.filter((e) => e.date).map((e) => e.first)).sort();
  if (!days.length) return published;
  const last = Math.max(days.at(-1), published?.last ?? -Infinity);
  const bulk = published ? Math.min(days[Math.floor(days.length / 2)], published.first) : days[0];
  const reach = Math.max(31, (last - bulk) / 20);
  return {
    first: Math.min(
      bulk,
      days.find((day) => day >= bulk - reach),
    ),
    last,
  };
}

function showTimeline({ coverage, sources }, selected, axis, filters) {
  const dated = selected.filter((event) => event.date);
  const undated = selected.length - dated.length;
  byId("timeline").hidden = byId("timeline-legend").hidden = !dated.length || !axis;
  if (byId("timeline").hidden) {
    say(
      "timeline-note",
      selected.length ? "None of these events has a date." : "No event matches.",
    );
    return;
  }
  const tooCoarse = (event) => UNITS[event.date_precision]?.days > UNITS[axis.unit].days;
  const within = dated.filter((event) => axis.holds(event.first));
  const drawn = within.filter((event) => !tooCoarse(event));
  const counts = new Map([...CATEGORY_COLOURS.keys()].map((kind) => [kind, axis.zeros()]));
  for (const { kind, first } of drawn) {
    if (!counts.has(kind)) counts.set(kind, axis.zeros());
    counts.get(kind)[axis.index(first)] += 1;
  }
  const series = [...counts].filter(([, values]) => sum(values));
  const gaps = gapShapes(articlesByPeriod(coverage, axis), axis);

  const [earlier, coarse] = [dated.length - within.length, within.length - drawn.length];
  const omitted = joined(
    [
      undated && `${number(undated)} undated`,
      coarse && `${number(coarse)} not known to the ${axis.unit}`,
      earlier &&
        `${number(earlier)} that began before ${dayText(axis.first)} (set From to see more)`,
    ],
    "; ",
  );
  const stamped = drawn.filter((event) => event.date_basis === "publication").length;
  say(
    "timeline-note",
    `${some(drawn.length, "event")}, by the ${axis.unit} in which each began.`,
    stamped && `For ${number(stamped)} the text gives no date, and the article's date is used.`,
    omitted && `Not shown: ${omitted}.`,
  );
  showTimelineLegend(series, gaps.length > 0);

  const tallest = largest(axis.periods.map((_, n) => sum(series.map(([, values]) => values[n]))));
  const traces = series.map(([kind, values]) => {
    const periods = axis.periods.filter((_, n) => values[n]);
    return {
      type: "bar",
      x: periods.map(middle),
      y: values.filter(Boolean),
      width: periods.map(
        ({ from, until }) => (until - from) * DAY * (axis.periods.length > 200 ? 1 : 0.86),
      ),
      hovertext: periods.map((period) => `${period.text}<br>${inert(capitalised(kind))}`),
      hovertemplate: "%{hovertext}: %{y:,}<extra></extra>",
      marker: { color: categoryColour(kind), line: { width: 0 } },
    };
  });
  const yaxis = {
    title: { text: `Events a ${axis.unit}`, font: FONT, standoff: 8 },
    range: [0, Math.max(1, tallest) * 1.05],
    dtick: tallest < 6 ? 1 : undefined,
    tickformat: ",d",
    fixedrange: true,
    zeroline: false,
    gridcolor: "#e6e9ec",
  };
  const layout = { ...timeLayout(axis, sources.length), barmode: "stack", shapes: gaps, yaxis };
  return draw("timeline", traces, layout, { handlers: chooseDatesOnZoom(filters) });
}

/** Shading for each run of periods in which no article was published. */
function gapShapes(articles, axis) {
  const runs = [];
  axis.periods.forEach(({ from, until }, n) => {
    if (articles[n]) return;
    if (runs.at(-1)?.until === from) runs.at(-1).until = until;
    else runs.push({ from, until });
  });
  const style = { type: "rect", layer: "below", fillcolor: "#f7f3ea", line: { width: 0 } };
  const height = { yref: "paper", y0: 0, y1: 1 };
  return runs.map(({ from, until }) => ({
    ...style,
    ...height,
    x0: isoOf(from),
    x1: isoOf(until),
  }));
}

function showTimelineLegend(series, hasGaps) {
  byId("timeline-legend").replaceChildren(
    ...series.map(([kind]) => element("span", {}, swatch(categoryColour(kind)), capitalised(kind))),
    hasGaps ? element("span", {}, element("i", { class: "gap" }), "No articles") : "",
  );
}
