// The filter bar. It holds the choices, and calls `onChange` when one of them changes.

const TYPING_PAUSE = 150; // milliseconds
const MOST_SOURCE_OPTIONS = 1000;

function setUpFilters({ events, sources }, onChange) {
  const form = byId("filters");
  const fields = form.elements;
  const alphabet = new Intl.Collator("en").compare;
  const offer = (select, options) =>
    select.append(
      new Option("All", ""),
      ...options.map(([value, text]) => new Option(text, value)),
    );

  const countries = new Map(
    events.map((e) => [e.country ?? NO_COUNTRY, e.countryName ?? "(none)"]),
  );
  const named = sources.slice(0, MOST_SOURCE_OPTIONS).sort(alphabet);
  offer(
    fields.category,
    tally(events, (e) => e.kind).map(([kind]) => [kind, capitalised(kind)]),
  );
  offer(
    fields.country,
    [...countries].sort((a, b) => alphabet(a[1], b[1])),
  );
  offer(
    fields.source,
    named.map((source) => [source, shortened(source, 60)]),
  );

  fields.unit.append(
    new Option("Auto", ""),
    ...Object.keys(UNITS).map((unit) => new Option(capitalised(unit), unit)),
  );

  let place = null; // any event at the chosen point
  let timer;
  // A date field reports the year 0002 on the way to 2024.
  const day = (field) => (field.value >= "1000" ? dayOf(field.value) : null);
  const filters = {
    get: () => ({
      text: fields.text.value,
      category: fields.category.value,
      country: fields.country.value,
      source: fields.source.value,
      from: day(fields.from),
      to: day(fields.to),
      unit: fields.unit.value,
      point: place?.point,
    }),
    set(values) {
      for (const [name, value] of Object.entries(values)) fields[name].value = value;
      onChange();
    },
    setPlace(event) {
      place = event;
      byId("chosen-place").hidden = !event;
      byId("chosen-place").textContent = event && (placeText(event) ?? "Unnamed place");
      onChange();
    },
  };
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(onChange, target.tagName === "SELECT" ? 0 : TYPING_PAUSE);
  });
  form.addEventListener("submit", (submission) => submission.preventDefault());
  // The fields are emptied only after this event.
  form.addEventListener("reset", () => setTimeout(() => filters.setPlace(null)));
  byId("chosen-place").addEventListener("click", () => filters.setPlace(null));
  return filters;
}

/** Offer only the units that the chosen dates leave room for. */
function showUnits(axis) {
  const select = byId("filters").elements.unit;
  for (const option of select.options) {
    option.disabled = Boolean(axis && option.value && !axis.units.includes(option.value));
  }
  if (select.selectedOptions[0].disabled) select.value = "";
}

/** Put the filter into words, which also serve on paper, where the fields are hidden. */
function showSelection(events, selected, { text, category, country, source, from, to, point }) {
  const choices = joined(
    [
      text.trim() && `“${text.trim()}”`,
      category,
      country && byId("filters").elements.country.selectedOptions[0].text,
      source && `reported by ${source}`,
      from !== null && `from ${dayText(from)}`,
      to !== null && `to ${dayText(to)}`,
    ],
    ", ",
  );
  const all = some(events.length, "event");
  if (!events.length) say("selected", capitalised(choices));
  else if (!choices && !point) say("selected", `${all}, unfiltered.`);
  else {
    const undated = (from ?? to) !== null && events.some((event) => !event.date);
    say(
      "selected",
      `${number(selected.length)} of ${all}${choices && `: ${choices}`}.`,
      undated && "Choosing dates leaves out undated events.",
    );
  }
}
