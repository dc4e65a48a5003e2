// The table of events: sorted, and shown a page at a time.

const PAGE_ROWS = 25;
const withDetail = (main, detail) => [main, detail && element("small", {}, detail)];
const missing = (text) => element("span", { class: "missing" }, text);
const lowerCase = (text) => text && folded(text);

// `key` is what a column sorts by, and `order` is its first direction.
const COLUMNS = {
  date: {
    key: (event) => event.first,
    order: -1,
    // The click reaches the row. The button is for the keyboard.
    cell: (event) =>
      withDetail(
        plainButton(() => {}, dateText(event) ?? missing("Undated")),
        dateCaveat(event),
      ),
  },
  place: {
    key: (event) => lowerCase(placeText(event)),
    order: 1,
    cell: (event) =>
      withDetail(
        placeText(event) ?? missing("Unknown"),
        joined([countryAfterPlace(event), event.place && !event.point && "unlocated"], ", "),
      ),
  },
  category: {
    key: (event) => event.category,
    order: 1,
    cell: (event) => [swatch(categoryColour(event.kind)), capitalised(event.kind)],
  },
  sentence: {
    key: (event) => lowerCase(event.sentence?.slice(0, 40)),
    order: 1,
    cell: (event) => [element("span", {}, event.sentence)],
  },
  size: { key: (e) => e.size_high ?? e.size_low, order: -1, cell: (e) => [sizeText(e)] },
  articles: {
    key: (e) => e.n_articles,
    order: -1,
    cell: (e) => [e.n_articles && number(e.n_articles)],
  },
  score: { key: (e) => e.score, order: -1, cell: (e) => [e.score?.toFixed(2)] },
};

/** Empty cells come last in either direction. */
function sortedEvents(events, name, order) {
  const keyed = events.map((event) => ({ event, key: COLUMNS[name].key(event) ?? null }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return a < b ? -order : a > b ? order : 0;
  });
  return keyed.map(({ event }) => event);
}

/** Returns a function that shows a selection. `onChoose` gets the sorted rows and an index. */
function setUpTable(onChoose) {
  let [selected, rows, page, sortedBy, order] = [[], [], 0, "articles", -1];

  function sortAndShow() {
    for (const header of byId("table").tHead.rows[0].cells) {
      const sorted = header.className === sortedBy;
      header.ariaSort = sorted ? (order > 0 ? "ascending" : "descending") : null;
    }
    rows = sortedEvents(selected, sortedBy, order);
    showPage(0);
  }

  function showPage(wanted) {
    page = wanted;
    const first = page * PAGE_ROWS;
    const visible = rows.slice(first, first + PAGE_ROWS);
    byId("table").tBodies[0].replaceChildren(
      ...visible.map((event, n) => {
        const row = element("tr", {}, ...Object.keys(COLUMNS).map((name) => cellOf(event, name)));
        row.addEventListener("click", () => {
          if (!getSelection().containsNode(row, true) || getSelection().isCollapsed) {
            onChoose(rows, first + n);
          }
        });
        return row;
      }),
    );
    const range = `${number(first + 1)}–${number(first + visible.length)} of ${number(rows.length)}`;
    say(
      "rows-shown",
      rows.length ? `${range}. Choose a row for its sentences.` : "No event matches.",
    );
    byId("previous-page").disabled = page === 0;
    byId("next-page").disabled = first + PAGE_ROWS >= rows.length;
  }

  const headers = Object.entries(COLUMNS).map(([name, column]) => {
    const sortBy = () => {
      [sortedBy, order] = [name, sortedBy === name ? -order : column.order];
      sortAndShow();
    };
    return element("th", { class: name, scope: "col" }, plainButton(sortBy, capitalised(name)));
  });
  byId("table").tHead.append(element("tr", {}, ...headers));
  for (const [id, step] of [
    ["previous-page", -1],
    ["next-page", 1],
  ]) {
    byId(id).addEventListener("click", () => {
      showPage(page + step);
      byId("events").scrollIntoView();
    });
  }
  return (events) => {
    selected = events;
    sortAndShow();
  };
}

function cellOf(event, name) {
  const label = ["size", "articles", "score"].includes(name) ? capitalised(name) : null;
  return element("td", { class: name, "data-label": label }, ...COLUMNS[name].cell(event));
}
