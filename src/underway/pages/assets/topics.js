// The leading ongoing topics, each with its count and its course over time.

function showTopics({ about, topicDays }, axis, { from, to }) {
  const limited = (from ?? to) !== null;
  const topics = about.topics.map(({ lemma, articles }) => {
    const counts = axis
      ? articlesByPeriod(
          topicDays.filter((row) => row.lemma === lemma),
          axis,
        )
      : [];
    return { lemma, counts, articles: limited ? sum(counts) : articles };
  });
  byId("topics").replaceChildren(
    ...topics
      .sort((a, b) => b.articles - a.articles)
      .map(({ lemma, articles, counts }) =>
        element(
          "li",
          {},
          element("span", { class: "lemma", title: lemma }, lemma),
          element("span", { class: "count" }, number(articles)),
          sum(counts) && sparkline(counts),
        ),
      ),
  );
  if (!topics.length) return say("topics-note", "No ongoing topic was found.");
  say(
    "topics-note",
    "How many articles report each as fresh or under way, on any subject and without reprints.",
    "Words such as “say” and “take” are left out.",
    topics.some(({ counts }) => sum(counts)) &&
      `Bars show each ${axis.unit} of publication over the span above, each row on its own scale.`,
    limited && "The topics are those that lead the whole collection, counted for the chosen dates.",
    about.eventsInTable && "Of the filters, only the dates apply here.",
  );
}

function sparkline(counts) {
  const [most, width] = [largest(counts), counts.length > 60 ? 1 : 0.8];
  const viewBox = `0 -1 ${Math.max(counts.length, 20)} 1`;
  const d = counts.map((count, n) => `M${n} 0v${-count / most}h${width}V0z`).join("");
  const attributes = { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" };
  return shape("svg", attributes, shape("path", { d }));
}
