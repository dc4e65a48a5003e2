// Where the desk's items come from while settling: those on which people differ.

import { drawAgreement } from "./agreement.js";
import { same } from "./answers.js";
import { inBrowser, inTab } from "./memory.js";

export class Settling {
  settles = true;
  #session;
  #tab;
  #items = [];
  #total = 0;
  #position = 0;
  #saves = [];
  #stale = true;

  constructor(session) {
    this.#session = session;
    this.#tab = inTab(`difference ${session.key}`);
    this.drafts = inBrowser(`consensus ${session.key}`);
  }

  async current() {
    if (this.#stale || !this.#items.length) await this.#refresh(this.#tab.get("item"));
    const item = this.#items[this.#position] ?? null;
    this.#tab.set("item", item?.id ?? null);
    return item;
  }

  /** Fetch the first differences, and go to the item with this id if it is among them. */
  async #refresh(id) {
    const { agreement, total, items } = await this.#session.call("differences");
    drawAgreement(agreement);
    this.#items = items;
    this.#total = total;
    this.#position = Math.max(
      0,
      items.findIndex((item) => item.id === id),
    );
    this.#stale = false;
  }

  /** The spans or events that everyone gave, so that no one's answer is the default. */
  startingAnswer(item) {
    const [first, ...others] = Object.values(item.answers);
    if (!Array.isArray(first)) return null;
    return first.filter((part) => others.every((answer) => answer.some((own) => same(own, part))));
  }

  origin(item) {
    return this.startingAnswer(item) ? "What everyone marked" : "";
  }

  get place() {
    return `Difference ${this.#position + 1} of ${number(this.#total)}`;
  }

  get canUndo() {
    return this.#saves.length > 0;
  }

  canMove(by) {
    return this.#position + by in this.#items;
  }

  move(by) {
    this.#position += by;
    this.#tab.set("item", this.#items[this.#position].id);
  }

  saved(id, token, answer) {
    this.#saves.push({ id, token, answer });
    this.savedElsewhere(id);
  }

  savedElsewhere(id) {
    if (this.#items[this.#position]?.id === id) {
      this.#tab.set("item", this.#items[this.#position + 1]?.id ?? null);
    }
    this.#stale = true;
  }

  async undo() {
    const { id, token, answer } = this.#saves.at(-1);
    const status = await this.#session.call("undo", { token });
    this.#saves.pop();
    this.#tab.set("item", id);
    this.#stale = true;
    return { id, answer, status };
  }

  async ending() {
    return ["No differences to settle", "An item on which people differ will appear here."];
  }
}
