// Load the data, set up the views, and redraw them when the filter changes.

async function loadData() {
  const names = ["about", "events", "country-codes", "coverage", "topic-days", "world"];
  const [about, events, codes, articleDays, topicDays, world] = await Promise.all(
    names.map(unpack),
  );
  const withDays = (table) => rowsOf(table).map((row) => ({ ...row, day: dayOf(row.date) }));
  const coverage = withDays(articleDays);
  const days = coverage.map((row) => row.day).filter((day) => day !== null);
  const bySource = tally(
    coverage,
    (row) => row.source,
    (row) => row.articles,
  );
  return {
    about,
    world,
    coverage,
    events: prepareEvents(events, codes),
    topicDays: withDays(topicDays),
    sources: bySource.map(([source]) => source).filter(Boolean),
    published: days.length ? { first: smallest(days), last: largest(days) } : null,
  };
}

/** The chosen dates, as far as there is anything to show. Null if there is nothing. */
function axisFor(span, { from, to, unit }, earliest) {
  if (!span) return null;
  const last = Math.min(to ?? Infinity, Math.max(span.last, from ?? -Infinity));
  const first = from ?? (last < span.first ? Math.min(earliest, last) : span.first);
  return first <= last ? timeAxis(first, last, unit) : null;
}

async function start() {
  const data = await loadData();
  const { about, events } = data;
  const span = defaultSpan(events, data.published);
  const earliest = smallest(events.filter((event) => event.date).map((event) => event.first));
  const has = {
    events: events.length > 0,
    sources: data.sources.length > 0,
    dates: span !== null,
    topics: about.only !== "protests",
  };
  for (const part of document.querySelectorAll("[data-needs]")) {
    part.hidden = !part.dataset.needs.split(" ").every((need) => has[need]);
  }
  byId("filters").hidden = !has.events && !has.dates;
  installBaseMap(data.world);
  showSummary(data);
  const showTable = setUpTable(
    EVENT_TABLE,
    setUpDrawer((event) => detailOf(event, about)),
  );
  const filters = setUpFilters(data, update);

  async function update() {
    byId("report").ariaBusy = "true";
    const filter = filters.get();
    const selected = selectEvents(events, filter);
    const axis = axisFor(span, filter, earliest);
    showSelection(events, selected, filter);
    showUnits(axis);
    showTopics(data, axis, filter);
    const charts = [showCoverage(data, axis, filters)];
    if (has.events) {
      showFigures(selected);
      showTable(selected);
      charts.push(showTimeline(data, selected, axis, filters), showMap(selected, filters));
    }
    await Promise.all(charts);
    byId("report").ariaBusy = "false";
  }

  byId("loading").hidden = true;
  byId("report").hidden = false;
  await update();
}

openPage(start);
