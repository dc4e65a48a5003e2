// The heading, the headline figures and the footer.

function showSummary({ about, events, coverage, sources, published }) {
  if (about.only === "ongoing") document.title = byId("title").textContent = "Ongoing events";
  const articles = sum(coverage.map((row) => row.articles));
  const reprints = sum(coverage.map((row) => row.reprints));
  const none = about.only !== "ongoing" && !events.length;
  say(
    "scope",
    joined(
      [
        `${none ? "None found" : "Found"} in ${some(articles, "article")}`,
        reprints && ` (${some(reprints, "reprint")} among them)`,
        sources.length && ` from ${some(sources.length, "source")}`,
        published && `, published ${daysText(published.first, published.last)}`,
        ".",
      ],
      "",
    ),
  );
  if (events.length < about.eventsInTable) {
    byId("partial").hidden = false;
    say(
      "partial",
      `This page holds only the ${number(events.length)} most reported of`,
      `${some(about.eventsInTable, "event")}, and its figures and charts count only those.`,
      "The events table beside it has them all.",
    );
  }
  showCorrections(about.corrections, events.filter((event) => event.corrected).length);
  const edited = about.eventsFound !== null && about.eventsFound !== about.eventsInTable;
  say(
    "made-by",
    `Made by underway${about.version ? ` ${about.version}` : ""}`,
    about.models.length && `with the model ${about.models.join(" and ")}`,
    `at ${about.threshold === null ? "its default threshold" : `threshold ${about.threshold}`}.`,
    about.skipped && `${some(about.skipped, "record was", "records were")} skipped as unusable.`,
    edited && `The run found ${some(about.eventsFound, "event")};`,
    edited && `the table has since been edited, and holds ${number(about.eventsInTable)}.`,
  );
}

function showCorrections(outcome, corrected) {
  if (!outcome) return;
  byId("corrections").hidden = false;
  say(
    "corrections",
    `Corrections: ${number(outcome.applied)} of ${some(outcome.decisions, "decision")} applied.`,
    `${some(corrected, "event is", "events are")} marked “Corrected”, which the search finds,`,
    `and ${some(outcome.dropped_events, "was", "were")} dropped.`,
    outcome.applied < outcome.decisions && "run.json lists the other decisions.",
  );
}

function showFigures(selected) {
  const share = (test) => {
    const percent = (100 * selected.filter(test).length) / selected.length;
    if (!selected.length) return "–";
    // Rounding must not claim all or none.
    return `${percent % 100 ? Math.min(99, Math.max(1, Math.round(percent))) : percent}%`;
  };
  const countries = new Set(selected.map((event) => event.country).filter(Boolean)).size;
  const figures = [
    [number(selected.length), selected.length === 1 ? "event" : "events"],
    [number(countries), countries === 1 ? "country" : "countries"],
    [share((event) => event.date), "dated"],
    [share((event) => event.point), "located"],
    [share((event) => event.n_articles > 1), "in more than one article"],
  ];
  byId("figures").replaceChildren(
    ...figures.map(([value, name]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
}
