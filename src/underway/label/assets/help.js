// The rules of the task, and the list of keys.

import { cap } from "./keys.js";

const entry = (terms, text) =>
  element("div", {}, element("dt", {}, ...terms), element("dd", {}, text));

/** An action's `listed` stands for its keys where those are too many. */
export function showHelp(rules, actions) {
  byId("rules").replaceChildren(...rules.map(([term, text]) => entry([term], text)));
  byId("keys").replaceChildren(
    ...actions.map(({ keys, listed, does }) => entry((listed ?? keys.slice(0, 2)).map(cap), does)),
  );
  byId("help").showModal();
  byId("help").scrollTop = 0;
}

byId("help").addEventListener("keydown", (event) => {
  if (event.key === "?" && !event.repeat) byId("help").close();
});
