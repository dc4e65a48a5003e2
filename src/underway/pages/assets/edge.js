// One edge: both series over time, and sentences that they count.

const END_COLOURS = ["#3b5a73", "#8a4f7d"];

/** Returns a function that opens the edge at an index of some edges. */
function setUpEdge({ about, dates, variables }) {
  const treatments = new Map(variables.map((row) => [row.variable, row.treatment]));
  const { period } = about.settings;
  const blockOf = (kind, name) => unpack(`${kind}-${about.linked.indexOf(name)}`);
  const loaded = new Map();

  async function contentOf(edge) {
    const ends = [edge.cause, edge.effect];
    for (const name of ends.filter((name) => !loaded.has(name))) {
      loaded.set(name, {
        name,
        values: (await blockOf("series", name)).value,
        examples: about.hasExamples ? rowsOf(await blockOf("examples", name)) : null,
      });
    }
    const both = ends.map((name) => loaded.get(name));
    return [
      ...edgeHeading(edge, period),
      chart,
      note(
        "The series as given, before any treatment.",
        both.some(({ values }) => values.includes(null)) && "A break in a line is missing data.",
      ),
      ...both.flatMap((end) => endOf(end, treatments.get(end.name))),
      !about.hasExamples &&
        element(
          "p",
          { id: "no-examples", class: "note" },
          "To add example sentences, run ",
          element("code", {}, "underway causes"),
          " with ",
          element("code", {}, "--results DIR"),
          ".",
        ),
    ].filter(Boolean);
  }

  // One element serves every edge, since Plotly keeps hold of each that it has drawn in.
  const label = "Both series over time";
  const chart = element("div", { id: "pair", class: "chart", role: "group", "aria-label": label });
  return setUpDrawer(contentOf, ({ cause, effect }) =>
    showPair(dates, [loaded.get(cause), loaded.get(effect)], period),
  );
}

const note = (...sentences) => element("p", { class: "note" }, joined(sentences, " "));

function edgeHeading(edge, period) {
  const figure = (name, p) => `${name} ${p < 0.0001 ? "" : "= "}${chanceText(p)}`;
  const figures = [
    `Strength ${edge.strength.toFixed(2)}`,
    figure("p", edge.p),
    figure("q", edge.q),
  ];
  const reading =
    `When “${isolated(edge.cause)}” is higher than usual, “${isolated(edge.effect)}” tends to be` +
    ` ${edge.sign > 0 ? "higher" : "lower"} ${some(edge.lag, period)} later.`;
  return [
    element("h2", { id: "detail-title" }, edgeText(edge)),
    element("p", {}, reading),
    note(figures.join(" · ")),
  ];
}

function endOf({ name, examples }, treatment) {
  const quote = ({ date, source, sentence }) =>
    element(
      "article",
      {},
      element("blockquote", { dir: "auto" }, sentence),
      note(joined([source, date ? dayText(dayOf(date)) : "undated"], " · ")),
    );
  return [
    element("h3", {}, name),
    treatment && note(`Treatment: ${treatment}`),
    examples?.length === 0 && note("The results have no sentences for this variable."),
    ...(examples ?? []).map(quote),
  ];
}

/** A panel for each series, on its own scale. */
function showPair(dates, both, period) {
  const domains = [
    [0.57, 1],
    [0, 0.43],
  ];
  const hovertext = dates.map((date) => periodText(dayOf(date), dayOf(date), period));
  const traces = both.map(({ values }, n) => ({
    type: "scatter",
    mode: "lines+markers",
    x: dates,
    y: values,
    yaxis: ["y", "y2"][n],
    connectgaps: false,
    line: { color: END_COLOURS[n], width: dates.length > 600 ? 0.8 : 1.4 },
    // A value between two gaps has no line to show it.
    marker: {
      size: values.map((_, i) => (alone(values, i) ? 4 : 0)),
      opacity: 1,
      line: { width: 0 },
    },
    hovertext,
    hovertemplate: "%{hovertext}: %{y:,.8~r}<extra></extra>",
  }));
  const titles = both.map(({ name }, n) => ({
    text: `<b>${inert(shortened(name, narrow() ? 30 : 70))}</b>`,
    font: { size: 13, color: END_COLOURS[n] },
    showarrow: false,
    xref: "paper",
    yref: "paper",
    x: 0,
    y: domains[n][1],
    xanchor: "left",
    yanchor: "bottom",
  }));
  const yAxis = { fixedrange: true, zeroline: false, gridcolor: "#e6e9ec", automargin: true };
  const layout = {
    margin: { l: 40, r: 8, t: 26, b: 40 },
    dragmode: dragMode(),
    hovermode: "x",
    hoversubplots: "axis",
    annotations: titles,
    xaxis: {
      ...dateAxis(),
      anchor: "y2",
      nticks: narrow() ? 4 : 8,
      range: [dates[0], dates.at(-1)],
    },
    yaxis: { ...yAxis, domain: domains[0] },
    yaxis2: { ...yAxis, domain: domains[1] },
  };
  const all = {
    name: "Show all dates",
    icon: Plotly.Icons.home,
    click: () => showPair(dates, both, period),
  };
  return draw("pair", traces, layout, { buttons: [all] });
}

const alone = (values, i) => (values[i - 1] ?? values[i + 1] ?? null) === null;
