// How far people agree, and what each of them answered.

import { same } from "./answers.js";
import { buttonFor } from "./keys.js";

const percent = new Intl.NumberFormat("en", { style: "percent" }).format;

export function drawAgreement(pairs) {
  const nobody =
    "No two people have labelled the same item yet. Everyone is given the same test items," +
    " so this fills in once a second person labels under their own name.";
  byId("pairs").replaceChildren(pairs.length ? tableOf(pairs) : element("p", {}, nobody));
}

function tableOf(pairs) {
  const row = (tag, ...cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const rows = pairs.map(({ names, items, same: share, value }) =>
    row("td", names.join(" and "), number(items), percent(share), value?.toFixed(2) ?? "–"),
  );
  const measure = capitalised(pairs[0].measure);
  return element(
    "table",
    {},
    element("thead", {}, row("th", "People", "Items", "Same", measure)),
    element("tbody", {}, ...rows),
  );
}

/** Above an item that is to be settled, each person's answer with a button to adopt it. */
export function drawAnswers(desk) {
  const rows = Object.entries(desk.item.answers ?? {}).map(([name, answer]) => {
    const adopt = { keys: [], label: "Adopt", run: () => desk.edit(answer) };
    const state = { "aria-label": `Adopt ${name}`, "aria-pressed": same(answer, desk.answer) };
    return element(
      "li",
      {},
      element("strong", {}, name),
      element("div", { class: "picture", dir: "auto" }, ...desk.editor.picture(answer)),
      buttonFor(adopt, state),
    );
  });
  byId("answers").replaceChildren(...rows);
}
