// Events on a map, one mark for each place, and a list of the leading places.

const MOST_MARKS = 5000;
const LISTED_PLACES = 12;
const MARKS = {
  country: { symbol: "square-open", color: "#30373f", line: { width: 1.2 } },
  admin1: { symbol: "diamond-open", color: "#b34a00", line: { width: 1.2 } },
  city: { symbol: "circle", color: "#0072b2", opacity: 0.6, line: { width: 0.6, color: "white" } },
};
const markKind = (event) =>
  ["country", "admin1"].includes(event.place_precision) ? event.place_precision : "city";

/** Plotly fetches its base map from a server, unless it finds one under this name. */
function installBaseMap(world) {
  window.PlotlyGeoAssets = { topojson: { world_110m: world } };
}

function showMap(selected, filters) {
  const located = selected.filter((event) => event.point);
  byId("map-and-places").hidden = !located.length;
  if (!located.length) {
    say(
      "map-note",
      selected.length ? "None of these events has coordinates." : "No event matches.",
    );
    return;
  }
  const examples = new Map(located.map((event) => [event.point, event]));
  const places = tally(located, (event) => event.point).map(([point, count]) => {
    return { event: examples.get(point), count };
  });
  const drawn = places.slice(0, MOST_MARKS);
  const shown = sum(drawn.map((place) => place.count));
  const omitted = joined(
    [
      located.length < selected.length && `${number(selected.length - located.length)} unlocated`,
      shown < located.length &&
        `${number(located.length - shown)} in the ${some(places.length - drawn.length, "place")}` +
          " with the fewest events (filter to see them)",
    ],
    "; ",
  );
  say(
    "map-note",
    `${some(shown, "event")} in ${some(drawn.length, "place")}. Larger marks have more events.`,
    "Hollow marks stand for a whole region or country, not for the spot where they are drawn.",
    omitted && `Not shown: ${omitted}.`,
  );

  const name = ({ event }) =>
    joined([placeText(event) ?? "Unnamed place", countryAfterPlace(event)], ", ") +
    (markKind(event) === "city" ? "" : " (no town)");
  byId("places").replaceChildren(
    ...places.slice(0, LISTED_PLACES).map((place) => {
      const kind = { city: "town", admin1: "region", country: "country" }[markKind(place.event)];
      const choose = () => filters.setPlace(place.event);
      const button = plainButton(choose, element("i", { class: kind }), name(place));
      return element("li", {}, button, number(place.count));
    }),
  );

  const widest = Math.min(30, byId("map").clientWidth / 26);
  const diameter = (count) => Math.max(4, widest * Math.sqrt(count / Math.max(9, drawn[0].count)));
  const groups = Object.keys(MARKS).map((kind) => drawn.filter((p) => markKind(p.event) === kind));
  const traces = Object.values(MARKS).map((mark, n) => ({
    type: "scattergeo",
    mode: "markers",
    lat: groups[n].map(({ event }) => event.latitude),
    lon: groups[n].map(({ event }) => event.longitude),
    hovertext: groups[n].map(
      (p) => `${inert(shortened(name(p), 60))}<br>${some(p.count, "event")}`,
    ),
    hoverinfo: "text",
    marker: { ...mark, size: groups[n].map(({ count }) => diameter(count)) },
  }));
  const geo = {
    ...viewOf(drawn.map((place) => place.event)),
    fitbounds: false,
    resolution: 110,
    showland: true,
    landcolor: "#e4e7ea",
    showcountries: true,
    countrycolor: "white",
    countrywidth: 0.7,
    showcoastlines: false,
    showframe: false,
  };
  return draw(
    "map",
    traces,
    { geo, margin: { l: 0, r: 0, t: 0, b: 0 } },
    {
      buttons: [
        "zoomInGeo",
        "zoomOutGeo",
        // Plotly's own reset goes back to the first view that it ever drew.
        {
          name: "Fit the events",
          icon: Plotly.Icons.home,
          click: () => showMap(selected, filters),
        },
      ],
      handlers: {
        plotly_click: ({ points: [{ curveNumber, pointNumber }] }) =>
          filters.setPlace(groups[curveNumber][pointNumber].event),
      },
    },
  );
}

/** A view that holds all the events, and enough land around them to tell where they are. */
function viewOf(events) {
  const latitudes = events.map((event) => event.latitude);
  const [south, north] = [smallest(latitudes), largest(latitudes)];
  // The view leaves out the widest stretch with no event, which need not be at the date line.
  const longitudes = events.map((event) => event.longitude).sort((a, b) => a - b);
  const gaps = longitudes.map((lon, n) => (longitudes[n + 1] ?? longitudes[0] + 360) - lon);
  const gap = largest(gaps);
  const lon = ((longitudes[gaps.indexOf(gap)] + gap / 2 + 360) % 360) - 180;
  const scale = Math.min(18, 300 / (360 - gap), 135 / (north - south));
  const type = "natural earth";
  if (scale < 1.4)
    return {
      projection: { type, scale: 1.05, rotation: { lon: 10 } },
      center: { lon: 10, lat: 4 },
    };
  return {
    projection: { type, scale, rotation: { lon } },
    center: { lon, lat: (south + north) / 2 },
  };
}
