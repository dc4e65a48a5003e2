// Days (counted from 1970), the periods that charts group them in, and how to write both.

const DAY = 86_400_000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const dayOf = (iso) => (iso ? Date.parse(iso) / DAY : null);
const dateOf = (day) => new Date(day * DAY);
const isoOf = (day) => dateOf(day).toISOString().slice(0, 10);

const yearText = (day) => String(dateOf(day).getUTCFullYear());
const monthText = (day) => `${MONTHS[dateOf(day).getUTCMonth()]} ${yearText(day)}`;
const dayText = (day) => `${dateOf(day).getUTCDate()} ${monthText(day)}`;

function daysText(first, last) {
  if (first === last) return dayText(first);
  const start = dayText(first).split(" ");
  const shared = monthText(first) === monthText(last) ? 2 : yearText(first) === yearText(last);
  return `${start.slice(0, 3 - shared).join(" ")}${shared === 2 ? "–" : " – "}${dayText(last)}`;
}

/** A span of days, no more exactly than it is known. */
function periodText(first, last, precision) {
  if (precision !== "month" && precision !== "year") return daysText(first, last);
  const text = precision === "month" ? monthText : yearText;
  return text(first) === text(last) ? text(first) : `${text(first)} – ${text(last)}`;
}

// Each unit numbers its periods, and knows the first day of each. Weeks start on Monday.
const UNITS = {
  day: { days: 1, period: (day) => day, start: (n) => n },
  week: { days: 7, period: (day) => Math.floor((day + 3) / 7), start: (n) => n * 7 - 3 },
  month: {
    days: 31,
    period: (day) => dateOf(day).getUTCFullYear() * 12 + dateOf(day).getUTCMonth(),
    start: (n) => new Date(0).setUTCFullYear(0, n) / DAY,
  },
  year: {
    days: 366,
    period: (day) => dateOf(day).getUTCFullYear(),
    start: (n) => new Date(0).setUTCFullYear(n) / DAY,
  },
};
const PERIODS_BY_DEFAULT = 160;
const MONTHS_BY_DEFAULT = 320; // more, because years hide the gaps in coverage
const MOST_PERIODS = 800;

/** The axis that all charts of time share. It uses the `wanted` unit if that is not too fine. */
function timeAxis(first, last, wanted) {
  const fits = (unit, most) => unit === "year" || (last - first) / UNITS[unit].days < most;
  const units = Object.keys(UNITS).filter((unit) => fits(unit, MOST_PERIODS));
  const unit = units.includes(wanted)
    ? wanted
    : units.find((unit) => fits(unit, unit === "month" ? MONTHS_BY_DEFAULT : PERIODS_BY_DEFAULT));
  const { period, start } = UNITS[unit];
  const origin = period(first);
  const periods = Array.from({ length: period(last) - origin + 1 }, (_, n) => {
    const [from, until] = [start(origin + n), start(origin + n + 1)];
    return { from, until, text: periodText(from, until - 1, unit) };
  });
  return {
    unit,
    units,
    periods,
    first,
    holds: (day) => day !== null && day >= first && day <= last,
    index: (day) => period(day) - origin,
    zeros: () => periods.map(() => 0),
  };
}

/** The `articles` of rows that have a `day`, summed for each period. */
function articlesByPeriod(rows, axis) {
  const sums = axis.zeros();
  for (const row of rows) if (axis.holds(row.day)) sums[axis.index(row.day)] += row.articles;
  return sums;
}
