// How an edge's figures are written, and the columns of the table of edges.

const signClass = (edge) => (edge.sign > 0 ? "rise" : "fall");
const signText = (edge) => (edge.sign > 0 ? "+ same way" : "− opposite way");
const chanceText = (p) => (p < 0.0001 ? "< 0.0001" : p.toPrecision(2));
const edgeText = ({ cause, effect }) => `${isolated(cause)} → ${isolated(effect)}`;

/** Keeps a right-to-left name from turning round the words and arrows beside it. */
const isolated = (name) => (/[^\0-\u058f]/.test(name) ? `\u2068${name}\u2069` : name);

function strengthBar(edge) {
  const bar = element("i", { class: signClass(edge) });
  bar.style.width = `${edge.strength * 100}px`;
  return bar;
}

const edgeTable = (period) => ({
  columns: {
    cause: { key: (e) => e.cause.toLowerCase(), order: 1, cell: (e) => [edgeButton(e)] },
    effect: { key: (e) => e.effect.toLowerCase(), order: 1, cell: (e) => [e.effect] },
    sign: {
      key: (e) => e.sign,
      order: 1,
      cell: (e) => [element("span", { class: signClass(e) }, signText(e))],
    },
    lag: { key: (e) => e.lag, order: 1, cell: (e) => [some(e.lag, period)] },
    strength: {
      key: (e) => e.strength,
      order: -1,
      cell: (e) => [e.strength.toFixed(2), strengthBar(e)],
    },
    p: { title: "p", key: (e) => e.p, order: 1, cell: (e) => [chanceText(e.p)] },
    q: { title: "q", key: (e) => e.q, order: 1, cell: (e) => [chanceText(e.q)] },
  },
  sortedBy: "strength",
  hint: "Choose a row for its two series.",
  none: "No edges.",
});

const edgeButton = (edge) => filled(rowButton(edge.cause), { "aria-label": edgeText(edge) });
