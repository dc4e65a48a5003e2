// What the Plotly charts share.

const MUTED = "#59636e";
const FONT = { family: getComputedStyle(document.body).fontFamily, size: 12, color: MUTED };

/** Plotly reads tags, links and entities in any label. This makes them plain characters. */
const inert = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Draw or update a chart, and give it `handlers` for Plotly's events. */
async function draw(id, traces, layout, { buttons = [], handlers = {} } = {}) {
  const chart = byId(id);
  chart.hidden = false;
  const common = {
    font: FONT,
    showlegend: false,
    hoverlabel: { bgcolor: "white", bordercolor: "#9aa3ad", font: { ...FONT, color: "#1d2329" } },
    modebar: { bgcolor: "#ffffffcc", color: MUTED, activecolor: "#1d2329" },
  };
  await Plotly.react(
    chart,
    traces,
    { ...common, ...layout },
    {
      responsive: true,
      displaylogo: false,
      showTips: false,
      scrollZoom: false,
      doubleClick: false,
      // Named one by one, since Plotly's own list can include an upload button.
      modeBarButtons: [[...buttons, "toImage"]],
      toImageButtonOptions: { format: "svg", filename: id, width: null, height: null },
    },
  );
  for (const [name, handler] of Object.entries(handlers)) {
    chart.removeAllListeners(name);
    chart.on(name, handler);
  }
}

const narrow = () => document.body.clientWidth < 700;
const middle = (period) => ((period.from + period.until) / 2) * DAY;

const dragMode = () => (matchMedia("(pointer: coarse)").matches ? false : "zoom");

const dateAxis = () => ({
  type: "date",
  showgrid: false,
  showline: true,
  linecolor: "#9aa3ad",
  ticks: "outside",
  tickcolor: "#9aa3ad",
  tickangle: 0,
  ticklabelmode: "period",
  nticks: narrow() ? 4 : 10,
});

/** The margins and axis that line the timeline up with the coverage below it. */
function timeLayout(axis, labelled) {
  const [from, until] = [axis.periods[0].from, axis.periods.at(-1).until];
  const spare = Math.max(0, (10 * UNITS[axis.unit].days - (until - from)) / 2);
  const iso = (day) => dateOf(day).toISOString();
  return {
    margin: { l: labelled ? (narrow() ? 88 : 150) : 52, r: 14, t: 8, b: 40 },
    dragmode: dragMode(),
    xaxis: { ...dateAxis(), range: [iso(from - spare), iso(until + spare)] },
  };
}

/** Dragging across a chart of time chooses those dates for the whole page. */
const chooseDatesOnZoom = (filters) => ({
  plotly_relayout(change) {
    const ends = [change["xaxis.range[0]"], change["xaxis.range[1]"]];
    if (ends[0] && ends[1]) filters.set({ from: ends[0].slice(0, 10), to: ends[1].slice(0, 10) });
  },
});

addEventListener("beforeprint", () => {
  for (const svg of document.querySelectorAll(".main-svg")) {
    svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
  }
});
addEventListener("afterprint", () => {
  for (const svg of document.querySelectorAll(".main-svg")) svg.removeAttribute("viewBox");
});
