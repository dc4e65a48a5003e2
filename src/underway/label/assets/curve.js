// The plot of each model's test score against the labels that it was trained on.

const [WIDTH, HEIGHT] = [260, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 246, 10, 114];

export function plotOf(curve, metric) {
  const scores = curve.map(({ score }) => score);
  // Whole fifths, so that the middle line falls on a tenth.
  const low = Math.min(0.8, Math.floor(Math.min(...scores) * 5) / 5);
  const high = Math.max(low + 0.2, Math.ceil(Math.max(...scores) * 5) / 5);
  const most = Math.max(...curve.map(({ labels }) => labels));
  const x = (labels) => LEFT + 8 + ((RIGHT - LEFT - 8) * labels) / (most || 1);
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - low)) / (high - low);

  const text = (left, top, anchor, words) =>
    shape("text", { x: left, y: top, "text-anchor": anchor }, words);
  const grid = [low, (low + high) / 2, high].flatMap((score) => [
    shape("line", { x1: LEFT, x2: RIGHT, y1: y(score), y2: y(score) }),
    text(LEFT - 6, y(score) + 4, "end", score.toFixed(1)),
  ]);
  const ticks = [...new Set([0, most])].map((n) => text(x(n), BOTTOM + 16, "middle", number(n)));
  const reading = ({ labels, score }) => `${score.toFixed(2)} with ${some(labels, "label")}`;
  const dots = curve.map((point) =>
    shape(
      "circle",
      { cx: x(point.labels), cy: y(point.score), r: 3 },
      shape("title", {}, reading(point)),
    ),
  );
  const points = curve.map(({ labels, score }) => `${x(labels)},${y(score)}`).join(" ");
  const description = `${metric}: ${curve.map(reading).join(", ")}`;
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    ...grid,
    ...ticks,
    text((LEFT + RIGHT) / 2, HEIGHT - 6, "middle", "labels trained on"),
    shape("polyline", { points }),
    ...dots,
  );
}
