// The editor of coreference: each of an article's sentences is in one event, or in none.

import { clamp, slicer } from "./answers.js";
import { speak } from "./card.js";
import { focusCard } from "./keys.js";

const COLOURS = 8;

/** Events count from 1, and 0 is none. */
const eventOf = (events, sentence) => events.findIndex((event) => event.includes(sentence)) + 1;
const nameOf = (event) => (event ? `Event ${event}` : "No event");

/** An event that is emptied keeps its place until the save, so that no number changes. */
function regrouped(events, sentence, event) {
  const groups = Array.from({ length: Math.max(events.length, event) }, (_, position) => {
    const others = (events[position] ?? []).filter((other) => other !== sentence);
    return position + 1 === event
      ? [...others, sentence].sort((one, other) => one - other)
      : others;
  });
  return groups.slice(0, groups.findLastIndex((group) => group.length) + 1);
}

export function eventEditor(desk) {
  const list = element("ol", { class: "sentences" });
  let sentences = [];
  let cursor = 0;

  function moveTo(position) {
    list.children[cursor]?.removeAttribute("aria-current");
    cursor = clamp(position, 0, sentences.length - 1);
    list.children[cursor]?.setAttribute("aria-current", "true");
    list.children[cursor]?.scrollIntoView({ block: "nearest" });
    speak(`${nameOf(eventOf(desk.answer, cursor))}. ${sentences[cursor]}`);
  }

  function assign(event, step = 1) {
    if (!sentences.length) return;
    desk.edit(regrouped(desk.answer, cursor, event));
    moveTo(cursor + step);
  }

  list.addEventListener("click", ({ target }) => {
    const row = target.closest("li");
    if (!row) return;
    focusCard();
    moveTo([...list.children].indexOf(row));
    if (target.matches("button")) assign(Number(target.value), 0);
  });

  const signOf = (key) => (key === "ArrowUp" || key === "ArrowLeft" ? -1 : 1);
  const stepEvent = (by) => clamp(eventOf(desk.answer, cursor) + by, 0, desk.answer.length + 1);
  const actions = [
    {
      keys: ["ArrowUp", "ArrowDown"],
      does: "Move by a sentence",
      repeats: true,
      run: ({ key }) => moveTo(cursor + signOf(key)),
    },
    {
      keys: ["Home", "End"],
      does: "Move to the first or last sentence",
      run: ({ key }) => moveTo(key === "Home" ? 0 : Infinity),
    },
    {
      keys: [..."123456789"],
      listed: ["1 to 9"],
      does: "Put the sentence in that event, and move down",
      run: ({ key }) => assign(Number(key)),
    },
    { keys: ["N"], does: "Put it in a new event", run: () => assign(desk.answer.length + 1) },
    { keys: ["0", "X", "Backspace", "Delete"], does: "Put it in no event", run: () => assign(0) },
    {
      keys: ["ArrowLeft", "ArrowRight"],
      does: "Put it in the previous or next event",
      run: ({ key }) => assign(stepEvent(signOf(key)), 0),
    },
    { keys: ["E"], does: "Erase all", run: () => desk.edit([]) },
  ];

  return {
    actions,
    empty: [],
    open(item) {
      const slice = slicer(item.text);
      sentences = item.sentences.map((offsets) => slice(...offsets));
      cursor = 0;
    },
    draw(events) {
      list.replaceChildren(...sentences.map((text, position) => rowOf(text, position, events)));
      list.children[cursor]?.setAttribute("aria-current", "true");
      byId("text").replaceChildren(list);
      const hint = "Type an event's number for each sentence, or 0 for none. ↑ and ↓ move.";
      byId("tools").replaceChildren(element("span", { class: "note" }, hint));
    },
    picture: (events) => (events.length ? events.map(summaryOf) : [nameOf(0)]),
    tidy: (events) => events.filter((event) => event.length).sort(([one], [other]) => one - other),
  };
}

const colourOf = (event) => ({ "data-colour": event ? ((event - 1) % COLOURS) + 1 : null });

function rowOf(text, position, events) {
  const own = eventOf(events, position);
  const buttons = Array.from({ length: events.length + 2 }, (_, event) => {
    const isNew = event > events.length;
    const name = isNew ? "New event" : nameOf(event);
    // Not in the order of Tab: the keys do the same, and an article has hundreds of these.
    const attributes = { value: event, tabindex: -1, title: name, "aria-label": name };
    const face = isNew ? "+" : String(event || "–");
    return element("button", { ...attributes, "aria-pressed": event === own }, face);
  });
  return element(
    "li",
    colourOf(own),
    element("span", { class: "position" }, String(position + 1)),
    element("p", { dir: "auto" }, text),
    element("span", { class: "events" }, ...buttons),
  );
}

function summaryOf(event, position) {
  const numbers = event.map((sentence) => sentence + 1).join(", ");
  const text = `${nameOf(position + 1)}: sentence${event.length > 1 ? "s" : ""} ${numbers}`;
  return element("span", { class: "event", ...colourOf(position + 1) }, text);
}
