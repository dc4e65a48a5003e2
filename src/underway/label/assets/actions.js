// The desk's keys and buttons, which are the same for every task.

import { same } from "./answers.js";
import { buttonFor } from "./keys.js";

/** The editor's keys, and then the others. */
export function actionsOf(desk) {
  const { source } = desk;
  const editing = [...desk.editor.actions, ...(source.settles ? [adopting(desk)] : [])];
  editing.push({ keys: ["R"], does: "Drop your edits to this item", run: () => desk.reset() });
  return [
    ...editing.map((action) => ({ ...action, run: (press) => desk.work(action, press) })),
    ...Object.values(moves(desk)),
  ];
}

function moves(desk) {
  const { settles } = desk.source;
  return {
    accept: {
      keys: ["Enter"],
      label: acceptLabel(desk),
      does: "Save the answer shown, and go on",
      run: (press) => desk.accept(press),
    },
    skip: {
      keys: ["S"],
      label: "Skip",
      does: "Skip this item",
      run: (press) => (settles ? desk.move(1) : desk.answerWith(null, press)),
    },
    undo: {
      keys: ["U", "Ctrl+Z"],
      label: "Undo",
      does: "Undo the last edit, or else the last save",
      run: () => desk.undo(),
    },
    back: {
      keys: ["B", ","],
      label: "Back",
      does: "Go back",
      repeats: true,
      run: () => desk.move(-1),
    },
    forward: {
      keys: ["G", "."],
      label: "Forward",
      does: "Go forward",
      repeats: true,
      run: () => desk.move(1),
    },
  };
}

function acceptLabel({ source, answer, edited }) {
  if (source.settles) return "Settle";
  if (same(answer, [])) return "None here";
  return edited ? "Save" : "Accept";
}

function adopting(desk) {
  return {
    keys: ["V"],
    does: "Adopt the next person's answer",
    run() {
      const answers = Object.values(desk.item.answers).filter(
        (answer, position, all) => all.findIndex((other) => same(other, answer)) === position,
      );
      const shown = answers.findIndex((answer) => same(answer, desk.answer));
      desk.edit(answers[(shown + 1) % answers.length]);
    },
  };
}

export function drawButtons(desk) {
  const { accept, skip, undo, back, forward } = moves(desk);
  const { item, source } = desk;
  const button = (action, enabled, style = null) =>
    buttonFor(action, { class: style, disabled: enabled ? null : "" });
  byId("actions").replaceChildren(
    item
      ? button(accept, desk.answer !== null, "primary")
      : button({ ...accept, label: "Look again" }, true),
    button(skip, item),
    button(undo, desk.canUndo),
    button(back, source.canMove(-1), "apart"),
    button(forward, source.canMove(1)),
  );
  byId("retry").replaceChildren(buttonFor({ ...accept, label: "Try again" }));
}
