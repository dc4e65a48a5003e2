// The columns of the table of events.

const withDetail = (main, detail) => [main, detail && element("small", {}, detail)];
const lowerCase = (text) => text && folded(text);

const COLUMNS = {
  date: {
    key: (event) => event.first,
    order: -1,
    cell: (event) =>
      withDetail(rowButton(dateText(event) ?? missing("Undated")), dateCaveat(event)),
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
    cell: (event) => [correctedTag(event), element("span", {}, event.sentence)],
  },
  size: { key: (e) => e.size_high ?? e.size_low, order: -1, cell: (e) => [sizeText(e)] },
  articles: {
    key: (e) => e.n_articles,
    order: -1,
    cell: (e) => [e.n_articles && number(e.n_articles)],
  },
  score: { key: (e) => e.score, order: -1, cell: (e) => [e.score?.toFixed(2)] },
};

const EVENT_TABLE = {
  columns: COLUMNS,
  sortedBy: "articles",
  hint: "Choose a row for its sentences.",
  none: "No event matches.",
};
