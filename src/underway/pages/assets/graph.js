// Load the graph, say what was found and how, and tie the drawing to the table.

async function loadGraph() {
  const names = ["about", "edges", "variables", "dates", "drawing"];
  const [about, edges, variables, { date }, drawing] = await Promise.all(names.map(unpack));
  return { about, drawing, edges: rowsOf(edges), variables: rowsOf(variables), dates: date };
}

function showScope({ about: { settings }, edges, variables, dates }) {
  const tested = variables.filter((row) => row.tested).length;
  const span = dates.length && periodText(dayOf(dates[0]), dayOf(dates.at(-1)), settings.period);
  say(
    "scope",
    `${edges.length ? some(edges.length, "edge") : "No edges"} among ${some(tested, "variable")},`,
    `over ${joined([some(dates.length, settings.period), span], ": ")}.`,
  );
  say(
    "nothing-note",
    "No series helped to predict another by more than chance would explain.",
    "That is a common result, and it does not show that they are unrelated:",
    `an effect may be too weak for this much data, act within one ${settings.period},`,
    `or take longer than ${some(settings.max_lag, settings.period)}.`,
  );
}

function showMethod({ about: { settings, notes } }) {
  const rate = `${Number((settings.fdr * 100).toPrecision(6))}%`;
  const lags = `Lags of up to ${some(settings.max_lag, settings.period)} were tested`;
  const all = [`${lags}, at a false discovery rate of ${rate}.`, ...notes];
  byId("notes").replaceChildren(...all.map((text) => element("li", {}, text)));
}

function showVariables({ edges, variables }) {
  const [out, into] = ["cause", "effect"].map((end) => new Map(tally(edges, (edge) => edge[end])));
  const edgesOf = (name) =>
    joined(
      [out.has(name) && `${out.get(name)} out`, into.has(name) && `${into.get(name)} in`],
      ", ",
    );
  const unlinked = variables.filter((row) => row.tested && !edgesOf(row.variable));
  byId("unlinked").hidden = !edges.length || !unlinked.length;
  say("unlinked", `Tested, with no edge: ${unlinked.map((r) => isolated(r.variable)).join("; ")}.`);
  for (const { variable, tested, treatment } of variables) {
    const cells = [
      variable,
      tested ? edgesOf(variable) || "None" : missing("Not tested"),
      treatment,
    ];
    byId("treatments").tBodies[0].append(
      element("tr", {}, ...cells.map((cell) => element("td", {}, cell))),
    );
  }
}

function showEdges(data) {
  const { about, edges, drawing } = data;
  const openEdge = setUpEdge(data);
  const showTable = setUpTable(edgeTable(about.settings.period), openEdge);
  const highlight = setUpDiagram(data, {
    onEdge: (edge) => openEdge(edges, edges.indexOf(edge)),
    onVariable: choose,
  });
  const [menu, choices] = [byId("variable"), [null, ...about.linked]];
  menu.append(...choices.map((name) => element("option", {}, name ?? "All variables")));
  menu.addEventListener("change", () => choose(choices[menu.selectedIndex]));

  function choose(name) {
    menu.selectedIndex = choices.indexOf(name);
    say("edges-title", name === null ? "Edges" : `Edges of ${name}`);
    highlight(name);
    showTable(edges.filter(touches(name)));
  }

  choose(null);
  say(
    "graph-note",
    drawing.arrows.length < edges.length &&
      `Only the ${number(drawing.arrows.length)} strongest edges are drawn. The table has them all.`,
    "Choose an arrow for its two series, or a variable for its edges alone.",
  );
}

openPage(async () => {
  const data = await loadGraph();
  const found = data.edges.length > 0;
  byId("nothing").hidden = found;
  byId("graph").hidden = byId("edges").hidden = !found;
  byId("loading").hidden = true;
  byId("report").hidden = false; // first, since the drawing measures itself
  showScope(data);
  showMethod(data);
  showVariables(data);
  if (found) showEdges(data);
  byId("report").ariaBusy = "false";
});
