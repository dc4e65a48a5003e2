// The events: how their cells read, and which of them a filter selects.

// Okabe and Ito's palette, for all kinds of colour vision.
const CATEGORY_COLOURS = new Map([
  ["demonstration", "#0072b2"],
  ["industrial action", "#e69f00"],
  ["group clash", "#cc79a7"],
  ["armed militancy", "#b34a00"],
  ["electoral politics", "#009e73"],
  ["other", "#8a929b"],
]);
const categoryColour = (category) => CATEGORY_COLOURS.get(category) ?? "#4a525b";
const NO_COUNTRY = "no country";
const SEARCHED = `event_id place admin1 country countryName category claims triggers participants
  organizers targets facilities size_text sentence best_mention_id`.split(/\s+/);

/** One object per event: its columns, and what the views derive from them. */
function prepareEvents(table, twoLetterCodes) {
  const regions = new Intl.DisplayNames("en", { type: "region" });
  const names = new Map(Object.entries(twoLetterCodes).map(([k, v]) => [k, regions.of(v)]));
  const columns = Object.entries(table);
  // Copying one blank keeps the objects compact; built up key by key, they become hash tables.
  const derived = ["position", "first", "last", "countryName", "kind", "point", "words"];
  const blank = Object.fromEntries([...Object.keys(table), ...derived].map((key) => [key, null]));
  const shape = JSON.parse(JSON.stringify(blank));
  return table.event_id.map((_, position) => {
    const event = { ...shape };
    for (const [name, cells] of columns) event[name] = cells[position];
    event.position = position;
    event.first = dayOf(event.date);
    event.last = event.date ? dayOf(event.end_date ?? event.date) : null;
    event.countryName = names.get(event.country) ?? event.country;
    event.kind = event.category ?? "no category";
    if (event.latitude !== null && event.longitude !== null) {
      event.point = `${event.latitude} ${event.longitude} ${event.place_precision}`;
    }
    return event;
  });
}

const dateText = (event) =>
  event.date ? periodText(event.first, event.last, event.date_precision) : null;

function dateCaveat(event) {
  if (!event.date)
    return event.first_reported && `reported ${dayText(dayOf(event.first_reported))}`;
  if (event.date_basis === "publication") return "publication date";
  return event.date_precision === "week" ? "to the week" : null;
}

const correctedTag = (event) =>
  event.corrected &&
  element("span", { class: "tag corrected", title: event.corrected.join(", ") }, "Corrected");

const placeText = (event) => event.place ?? event.admin1 ?? event.countryName;
const countryAfterPlace = (event) =>
  event.place_precision === "country" || placeText(event) === event.countryName
    ? null
    : event.countryName;

function sizeText({ size_low: low, size_high: high }) {
  if (low === null) return high === null ? null : `up to ${number(high)}`;
  if (high === null) return `${number(low)}+`;
  return low === high ? number(low) : `${number(low)}–${number(high)}`;
}

/** Without case, accents, curly apostrophes or odd spacing. */
const folded = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("’", "'")
    .replace(/\s{2,}|[^\S ]/g, " ");

function searchableText(event) {
  event.words ??= folded(
    [...SEARCHED.map((column) => event[column]), event.corrected && "corrected"].join(" | "),
  );
  return event.words;
}

function selectEvents(events, { text, category, country, source, from, to, point }) {
  const terms = [...folded(text).matchAll(/["“]([^"”]*)["”]?|\S+/g)].map((m) => m[1] ?? m[0]);
  return events.filter(
    (event) =>
      (!category || event.kind === category) &&
      (!country || (event.country ?? NO_COUNTRY) === country) &&
      (!source || event.sources?.includes(source)) &&
      (!point || event.point === point) &&
      (from === null || (event.date && event.last >= from)) &&
      (to === null || (event.date && event.first <= to)) &&
      terms.every((term) => searchableText(event).includes(term)),
  );
}
