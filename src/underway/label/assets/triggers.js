// The editor of ongoing triggers: a word is one or is not.

import { buttonFor } from "./keys.js";
import { Words, marked, overlap } from "./words.js";

export function triggerEditor(desk) {
  const words = new Words();

  function toggle() {
    const word = words.selection;
    if (!word) return;
    const others = desk.answer.filter((span) => !overlap(span, word));
    const wasMarked = others.length < desk.answer.length;
    desk.edit(wasMarked ? others : [...others, word].sort(([one], [other]) => one - other));
    words.describe();
  }

  words.node.addEventListener("click", (event) => {
    const position = words.wordAt(event);
    if (position === null) return;
    words.moveTo(position);
    toggle();
  });

  const mark = { keys: [" ", "T"], label: "Mark", does: "Mark or unmark the word", run: toggle };
  const clear = { keys: ["E"], label: "Erase all", does: "Erase all", run: () => desk.edit([]) };
  return {
    actions: [...words.actions, mark, clear],
    empty: [],
    open: (item) => words.open(item),
    draw(answer) {
      words.draw(answer);
      const hint = element("span", { class: "note" }, "Click a word, or move with the arrow keys.");
      byId("tools").replaceChildren(buttonFor(mark), buttonFor(clear), hint);
    },
    picture: (answer) => marked(desk.item, answer),
  };
}
