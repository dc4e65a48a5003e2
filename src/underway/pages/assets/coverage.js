// Articles by source over time, so that a gap in the sources is not read as calm.

const SOURCE_ROWS = 10;

function showCoverage({ coverage, sources, published }, axis, filters) {
  byId("coverage").hidden = !published || !axis;
  if (byId("coverage").hidden) {
    say("coverage-note", published ? "From is later than To." : "No article has a date.");
    return;
  }
  const chosen = filters.get().source;
  const inRange = coverage.filter((row) => axis.holds(row.day));
  const leading = tally(
    inRange.filter((r) => r.source),
    (r) => r.source,
    (r) => r.articles,
  );
  const named = leading.slice(0, SOURCE_ROWS).map(([source]) => source);
  if (chosen && !named.includes(chosen)) named.push(chosen);
  const others = leading.filter(([source]) => !named.includes(source)).length;
  const rows = [
    ["All articles", inRange],
    ...named.map((source) => [source, inRange.filter((row) => row.source === source)]),
  ];
  if (others) {
    rows.push([
      some(others, "other"),
      inRange.filter((r) => r.source && !named.includes(r.source)),
    ]);
  }
  if (named.length && inRange.some((row) => !row.source)) {
    rows.push(["No source", inRange.filter((row) => !row.source)]);
  }
  const counts = rows.map(([, own]) => articlesByPeriod(own, axis));

  const undated = sum(coverage.filter((row) => row.day === null).map((row) => row.articles));
  say(
    "coverage-note",
    `Articles on any subject, by the ${axis.unit} of publication. Darker is more, within each row.`,
    "White is none: a gap in the sources, which need not mean calm.",
    !sources.length && "The articles name no source.",
    undated && `Not shown: ${some(undated, "undated article")}.`,
  );

  const heatmap = {
    type: "heatmap",
    x: [axis.periods[0].from, ...axis.periods.map((period) => period.until)].map(isoOf),
    y: Array.from({ length: rows.length + 1 }, (_, n) => n - 0.5),
    z: counts.map((row) => {
      const most = largest(row);
      return row.map((count) => (count ? count / most : null));
    }),
    text: counts.map((row, r) =>
      row.map(
        (n, p) => `${axis.periods[p].text}<br>${inert(shortened(rows[r][0], 60))}: ${number(n)}`,
      ),
    ),
    hoverinfo: "text",
    zmin: 0,
    zmax: 1,
    colorscale: [
      [0, "#d3dde5"],
      [1, "#3b5a73"],
    ],
    showscale: false,
    ygap: 3,
  };
  const layout = timeLayout(axis, sources.length);
  const height = rows.length * 20 + layout.margin.t + layout.margin.b;
  byId("coverage").style.height = `${height}px`;
  layout.yaxis = {
    tickvals: rows.map((_, n) => n),
    ticktext: rows.map(([name]) =>
      sources.length ? inert(shortened(name, narrow() ? 12 : 22)) : "All",
    ),
    ticks: "",
    ticklabelstandoff: 6,
    range: [rows.length - 0.4, -0.5],
    fixedrange: true,
    showgrid: false,
    zeroline: false,
  };
  return draw("coverage", [heatmap], layout, { handlers: chooseDatesOnZoom(filters) });
}
