// The editor of spans: select some words, then give them a role.

import { same } from "./answers.js";
import { buttonFor } from "./keys.js";
import { ROLES } from "./roles.js";
import { Words, marked, overlap } from "./words.js";

export function spanEditor(desk) {
  const words = new Words();
  selectByDragging(words);

  /** Give the selection a role, or none. Spans that it touches make way. */
  function assign(role) {
    const { selection } = words;
    if (!selection) return;
    const spans = desk.answer.filter((span) => !overlap(span, selection));
    if (role) spans.push([...selection, role]);
    desk.edit(spans.sort(([one], [other]) => one - other));
    words.describe();
  }

  const roles = ROLES.map(({ role, name, key }) => ({
    keys: [key],
    label: element("mark", { "data-role": role }, name),
    does: `Mark as ${name}`,
    run: () => assign(role),
  }));
  const remove = {
    keys: ["X", "Backspace", "Delete"],
    label: "Remove",
    does: "Remove the mark",
    run: () => assign(null),
  };
  const clear = { keys: ["E"], label: "Erase all", does: "Erase all", run: () => desk.edit([]) };
  const extending = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];
  const shifted = extending.map((key) => `Shift+${key}`);
  const extend = { ...words.moving(shifted, "Extend the selection"), listed: shifted.slice(0, 2) };
  const tools = [
    ...[...roles, remove, clear].map((action) => buttonFor(action)),
    element("span", { class: "note" }, "Drag or use Shift and the arrows, then pick a role."),
  ];
  return {
    actions: [...words.actions, extend, ...roles, remove, clear],
    empty: [],
    open: (item) => words.open(item),
    draw(answer) {
      words.draw(answer);
      byId("tools").replaceChildren(...tools);
    },
    picture: (answer) => marked(desk.item, answer),
  };
}

/** A drag selects words. A click selects the span that it is in, and a second click the word. */
function selectByDragging(words) {
  let drag = null;
  words.node.addEventListener("pointerdown", (event) => {
    const from = event.button === 0 ? words.wordAt(event) : null;
    if (from === null) return;
    drag = { from, before: words.selection, moved: event.shiftKey };
    words.node.setPointerCapture(event.pointerId);
    words.moveTo(from, event.shiftKey);
  });
  words.node.addEventListener("pointermove", (event) => {
    const position = drag && words.wordAt(event);
    if (position === null) return;
    drag.moved ||= position !== drag.from;
    words.moveTo(position, true);
  });
  words.node.addEventListener("pointerup", () => {
    if (!drag || drag.moved) return;
    words.selectSpan((span, word) => overlap(span, word) && !same(span.slice(0, 2), drag.before));
  });
  words.node.addEventListener("lostpointercapture", () => (drag = null));
}
