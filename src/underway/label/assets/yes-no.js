// The editor of sentences and documents.

import { headlineOf } from "./answers.js";
import { buttonFor } from "./keys.js";

const wordFor = (answer) => (answer ? "Yes" : "No");

export function yesNoEditor(desk) {
  let item;
  const choice = (answer, keys) => ({
    answer,
    keys,
    label: wordFor(answer),
    does: `Save “${wordFor(answer)}”, and go on`,
    saves: true,
    run: (press) => desk.answerWith(answer, press),
  });
  const actions = [choice(true, ["Y", "1"]), choice(false, ["N", "0"])];

  function draw(shown) {
    byId("text").replaceChildren(textOf(item));
    const buttons = actions.map((action) =>
      buttonFor(action, { class: "choice", "aria-pressed": action.answer === shown }),
    );
    byId("tools").replaceChildren(...buttons, desk.source.settles ? "" : likelihood(item));
  }

  return {
    actions,
    empty: null,
    open: (next) => (item = next),
    draw,
    picture: (answer) => [wordFor(answer)],
  };
}

function textOf({ text, title, sentences }) {
  if (!sentences.length) return element("p", { class: "sentence" }, text);
  const headline = headlineOf(text, title);
  return element(
    "p",
    { class: "article" },
    headline && element("strong", {}, headline),
    text.slice(headline.length),
  );
}

function likelihood({ suggestion, probability }) {
  if (probability === null) return "";
  const text = `The model suggests “${wordFor(suggestion)}”. Its score is ${probability.toFixed(2)}.`;
  return element("span", { class: "note" }, text);
}
