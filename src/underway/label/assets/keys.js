// Keys and buttons, which run actions one at a time in the order they were pressed.
//
// An action has `keys`, `does` for the list of keys, a `label` for its button, and
// `run({key, at})`, where `at` is the time of the press. With `repeats` a held key repeats it.
// With `atOnce` it does not wait its turn.

const CAPS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  " ": "Space",
};

const waiting = [];
let busy = false;

export async function perform(action, press = {}) {
  if (action.atOnce) return action.run(press);
  waiting.push(() => action.run(press));
  if (busy) return;
  busy = true;
  try {
    while (waiting.length) await waiting.shift()();
  } finally {
    busy = false;
  }
}

/** Forget keys that were typed ahead, when what they were meant for has not come about. */
export function dropWaiting() {
  waiting.length = 0;
}

export function listen(currentActions) {
  document.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    // A held Enter would otherwise press a button or send a form again and again.
    if (event.repeat && key === "Enter") return event.preventDefault();
    if (event.target.closest("dialog, input, select")) return;
    if (event.target.closest("button") && (key === "Enter" || key === " ")) return;
    const action = currentActions().find(({ keys }) => keys.includes(key));
    if (!action) return;
    event.preventDefault();
    if (event.repeat && (busy || !action.repeats)) return;
    perform(action, { key, at: event.timeStamp });
  });
}

/** Letters ignore Shift, which may still be down from extending a selection. */
function keyOf({ key = "", ctrlKey, metaKey, altKey, shiftKey }) {
  const character = key.length === 1;
  return joined(
    [
      (ctrlKey || metaKey) && "Ctrl",
      altKey && "Alt",
      shiftKey && (!character || ctrlKey || metaKey) && "Shift",
      character ? key.toUpperCase() : key,
    ],
    "+",
  );
}

export function cap(key) {
  const parts = key.split("+").map((part) => CAPS[part] ?? part);
  return element("kbd", {}, parts.join(" "));
}

export function buttonFor(action, attributes = {}) {
  const [key] = action.keys;
  const button = element("button", { type: "button", ...attributes }, action.label);
  if (key) {
    button.setAttribute("aria-keyshortcuts", key);
    button.append(filled(cap(key), { "aria-hidden": "true" }));
  }
  button.addEventListener("click", (event) => {
    // Left on the button, the focus would make the next Enter press it again.
    focusCard();
    perform(action, { key, at: event.timeStamp });
  });
  return button;
}

export const focusCard = () => byId("card").focus({ preventScroll: true });
