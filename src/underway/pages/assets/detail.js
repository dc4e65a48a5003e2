// One event: its sentences with their spans and sources, and all its columns.

const ROLE_NAMES = new Map([
  ["etime", "time"],
  ["fname", "facility"],
]);
const roleName = (role) => ROLE_NAMES.get(role) ?? role;

async function detailOf(event, about) {
  const sentences = await sentencesOf(event, about.eventsPerBlock);
  return [
    ...headingOf(event),
    ...evidenceOf(event, sentences),
    element("h3", {}, "All columns"),
    element("dl", {}, ...about.columns.map((name) => columnOf(event, name))),
  ];
}

async function sentencesOf({ position }, eventsPerBlock) {
  const block = `evidence-${Math.floor(position / eventsPerBlock)}`;
  if (!byId(`data-${block}`)) return [];
  return rowsOf(await unpack(block)).filter((row) => row.event === position);
}

function headingOf(event) {
  const place = joined([placeText(event), countryAfterPlace(event)], ", ");
  const caveat = dateCaveat(event);
  const facts = [
    `${dateText(event) ?? "Undated"}${caveat ? ` (${caveat})` : ""}`,
    sizeText(event) && `${sizeText(event)} people`,
    ...["killed", "injured", "arrested"].map(
      (n) => event[n] !== null && `${number(event[n])} ${n}`,
    ),
  ];
  return [
    element("h2", { id: "detail-title" }, joined([capitalised(event.kind), place], ": ")),
    element("p", {}, joined(facts, " · ")),
    event.corrected && element("p", { class: "note" }, correctedTag(event), event.corrected.join(", ")),
  ].filter(Boolean);
}

function evidenceOf(event, sentences) {
  const articles = new Map(sentences.map(({ article_id }) => [article_id, []]));
  for (const sentence of sentences) articles.get(sentence.article_id).push(sentence);
  const roles = [...new Set(sentences.flatMap((sentence) => sentence.role ?? []))].sort();
  const legend = roles.map((role) => element("mark", { "data-role": role }, roleName(role)));
  const parts = [
    element("h3", {}, `${some(sentences.length, "sentence")} in ${some(articles.size, "article")}`),
    sentences.length < event.sentences &&
      element(
        "p",
        { class: "warning" },
        `These are the first of ${number(event.sentences)}. The mentions table has them all.`,
      ),
    element("div", { class: "legend" }, ...legend),
    ...[...articles.values()].map(articleOf),
  ];
  return parts.filter(Boolean);
}

function articleOf(sentences) {
  const { article_id, title, source, date, url, duplicate_of } = sentences[0];
  const about = [
    source,
    date ? dayText(dayOf(date)) : "undated",
    `article ${article_id}`,
    duplicate_of && `reprint of ${duplicate_of}`,
  ];
  const reprint = duplicate_of && element("span", { class: "tag" }, "Reprint");
  return element(
    "article",
    {},
    element("h4", {}, link(title || "Untitled article", url), reprint),
    element("p", { class: "note" }, joined(about, " · ")),
    ...sentences.flatMap((sentence) => [quoteOf(sentence), idOf(sentence)]),
  );
}

/** One click selects the id, to be copied into a file of corrections. */
const idOf = ({ mention_id }) =>
  element("p", { class: "note mention" }, "mention_id ", element("code", {}, mention_id));

/** The sentence, cut wherever a span starts or ends. Where spans overlap, the shortest shows. */
function quoteOf({ sentence, field, score, start, end, role }) {
  const characters = [...(sentence ?? "")]; // code points, as the offsets count
  const spans = (role ?? [])
    .map((name, n) => ({ role: name, start: start[n], end: end[n] }))
    .filter((span) => span.start >= 0 && span.end <= characters.length)
    .sort((a, b) => a.end - a.start - (b.end - b.start));
  const edges = new Set([0, characters.length, ...spans.flatMap((span) => [span.start, span.end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((to, n) => {
    const text = characters.slice(cuts[n], to).join("");
    const covering = spans.filter((span) => span.start < to && to <= span.end);
    if (!covering.length) return text;
    const ending = covering.filter((span) => span.end === to).map((span) => roleName(span.role));
    const attributes = { "data-role": covering[0].role, "data-label": ending.join(", ") || null };
    return element("mark", attributes, text);
  });
  const title = joined(
    [field === "title" && "Headline", score !== null && `score ${score.toFixed(2)}`],
    ", ",
  );
  return element("blockquote", { title: capitalised(title), dir: "auto" }, ...pieces);
}

function columnOf(event, name) {
  const value = event[name];
  const text = Array.isArray(value) ? value.join("; ") : String(value);
  const cell = value === null ? missing("empty") : text;
  return element("div", {}, element("dt", {}, name), element("dd", {}, cell));
}
