// The search box with its count of matches, and the switch of the order.

import { focusCard } from "./keys.js";

const ORDER_NAMES = { random: "Random", uncertain: "Least certain first" };
const TYPING_PAUSE_MS = 250;

export class Search {
  #session;
  #applied = "";
  #latest = 0;
  #timer;

  /** `apply({query, order})` is called with a search that the server has accepted. */
  constructor(orders, apply) {
    const options = orders.map((value) =>
      element("option", { value }, ORDER_NAMES[value] ?? value),
    );
    byId("order").replaceChildren(...options);
    byId("order").addEventListener("change", () => byId("search").requestSubmit());
    byId("search").addEventListener("submit", async (event) => {
      event.preventDefault();
      const choice = { query: this.#typed, order: byId("order").value };
      if (await this.#count()) apply(choice);
    });
    byId("query").addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#count(), TYPING_PAUSE_MS);
    });
    byId("search").addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.show(this.#session, { query: this.#applied, order: byId("order").value });
      focusCard();
    });
  }

  get #typed() {
    return byId("query").value.trim();
  }

  show(session, { query, order }) {
    this.#session = session;
    this.#applied = byId("query").value = query;
    byId("order").value = order;
    this.#count();
  }

  /** Show how much matches what is typed, or what is wrong with it. Gives whether it is valid. */
  async #count() {
    clearTimeout(this.#timer);
    const turn = ++this.#latest;
    const query = this.#typed;
    const { matches, capped, error } = await this.#session
      .call("search", { query })
      .catch((failure) => ({ error: failure.message }));
    if (turn === this.#latest) {
      say("matches", error ?? countText(query, matches, capped, query === this.#applied));
      byId("query").setAttribute("aria-invalid", Boolean(error));
    }
    return !error;
  }
}

function countText(query, matches, capped, applied) {
  const count = query ? some(matches, "match", "matches") : `${number(matches)} in all`;
  return `${capped ? "more than " : ""}${count}${applied ? "" : ". Press Enter to apply."}`;
}
