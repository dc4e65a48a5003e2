// Drawing the item in hand, with its article's details and the state of its answer.

import { drawButtons } from "./actions.js";
import { drawAnswers } from "./agreement.js";
import { headlineOf } from "./answers.js";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeZone: "UTC" });

let glanceTimer;

/** `data-fresh` is on the card for the `glance` in which an answer would come too early. */
export function markFresh(glance) {
  byId("card").toggleAttribute("data-fresh", glance > 0);
  clearTimeout(glanceTimer);
  glanceTimer = setTimeout(() => byId("card").removeAttribute("data-fresh"), glance);
}

export function showItem(item, place) {
  const card = byId("card");
  card.dataset.item = item.id;
  card.toggleAttribute("data-test", item.test);
  byId("test").hidden = !item.test;
  byId("about").replaceChildren(...about(item, place));
  byId("ending").hidden = true;
  byId("item").hidden = false;
  // The title is shown above already.
  const before = item.before.slice(headlineOf(item.before, item.title).length);
  for (const [side, text] of Object.entries({ before, after: item.after })) {
    byId(side).replaceChildren(element("p", {}, text.trim()));
    byId(side).hidden = item.sentences.length > 0;
    byId(side).scrollTop = 0;
  }
  if (card.getBoundingClientRect().top < 0) card.scrollIntoView();
  const suggested = item.probability !== null && `Suggested: ${item.suggestion ? "yes" : "no"}.`;
  speak(joined([item.test && "Test item.", shortened(item.text, 600), suggested], " "));
}

function about({ date, source, title, text, sentences }, place) {
  // The day of the week tells what "on Monday" means.
  const day = date ? DAY.format(new Date(date.slice(0, 10))) : "Undated";
  const titleIsInText = sentences.length && headlineOf(text, title);
  return [
    element("span", {}, joined([day, source], " · ")),
    place && element("span", { id: "place" }, place),
    title && !titleIsInText && element("cite", { dir: "auto" }, title),
  ].filter(Boolean);
}

export function showEnding([heading, advice]) {
  byId("ending").replaceChildren(element("h2", {}, heading), element("p", {}, advice));
  byId("ending").hidden = false;
  speak(heading);
}

/** Draw all that depends on the answer. */
export function draw(desk) {
  const { item, answer, editor, source } = desk;
  byId("item").hidden = byId("tools").hidden = !item;
  drawButtons(desk);
  if (!item) return byId("card").removeAttribute("data-item");
  say("origin", desk.edited ? "Edited, not saved yet" : source.origin(item));
  byId("origin").classList.toggle("unsaved", desk.edited);
  editor.draw(answer);
  drawAnswers(desk);
}

/** `state` is "loading", "saving" or null. */
export function setBusy(state) {
  byId("card").setAttribute("aria-busy", state !== null);
  byId("controls").dataset.busy = state ? `${capitalised(state)}…` : "";
}

export function showFailure(what, why) {
  byId("failure").hidden = false;
  byId("failure-text").replaceChildren(element("strong", {}, what), ` ${why}`);
  tell("");
}

export function hideFailure() {
  byId("failure").hidden = true;
}

/** Say something under the buttons. */
export const tell = (text) => say("notice", text);

/** Say something to a screen reader only. */
export const speak = (text) => say("spoken", text);
