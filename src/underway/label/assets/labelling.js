// Where the desk's items come from while labelling: those done so far, then the queue.

import { inBrowser, inTab } from "./memory.js";
import { Queue } from "./queue.js";

const isDone = (item) => item.answer !== null || item.skipped;

export class Labelling {
  settles = false;
  #session;
  #query;
  #queue;
  #tab;
  #opened = false;
  #saves = [];
  #done = [];
  /** How many items back from the front of the queue. */
  #steps = 0;

  constructor(session, { query, order }) {
    this.#session = session;
    this.#query = query;
    this.#tab = inTab(`place ${session.key} ${order} ${query}`);
    this.#queue = new Queue(
      async (holding, count) =>
        (await session.call("next", { query, order, holding, count })).items,
    );
    this.drafts = inBrowser(`label ${session.key}`);
  }

  async current() {
    if (!this.#opened) await this.#open();
    const item = await (this.#steps
      ? this.#fetch(this.#done.at(-this.#steps))
      : this.#queue.first());
    this.#tab.set("item", item?.id ?? null);
    return item;
  }

  /** Return to where this tab was, or else to an answer that a closed tab failed to save. */
  async #open() {
    this.#saves = (await this.#session.call("history")).saves;
    this.#done = [...new Set(this.#saves.map(({ id }) => id))];
    const unsaved = this.drafts.keys().find((id) => this.drafts.get(id)?.attempt);
    const id = this.#tab.get("item") ?? unsaved;
    const item = id && (await this.#fetch(id).catch(() => null));
    if (item && (!isDone(item) || this.drafts.get(id))) this.#goTo(item);
    this.#opened = true;
  }

  #fetch(id) {
    return this.#session.call("item", { id });
  }

  #goTo(item) {
    const position = this.#done.indexOf(item.id);
    if (isDone(item) && position >= 0) {
      this.#steps = this.#done.length - position;
    } else {
      this.#done = this.#done.filter((id) => id !== item.id);
      this.#queue.putFirst(item);
      this.#steps = 0;
    }
  }

  startingAnswer(item) {
    return item.answer ?? item.suggestion;
  }

  origin(item) {
    if (item.answer !== null) return "Your saved answer";
    if (item.skipped) return "You skipped this";
    return item.suggestion === null ? "" : "The model's suggestion";
  }

  get place() {
    return this.#steps ? `${some(this.#steps, "item")} back` : "";
  }

  get canUndo() {
    return this.#saves.length > 0;
  }

  canMove(by) {
    return by < 0 ? this.#steps < this.#done.length : this.#steps > 0;
  }

  move(by) {
    this.#steps -= by;
  }

  saved(id, token) {
    if (this.#saves.at(-1)?.token !== token) this.#saves.push({ id, token });
    this.#queue.remove(id);
    if (this.#steps) this.#steps -= 1;
    else this.#done = [...this.#done.filter((other) => other !== id), id];
  }

  savedElsewhere(id) {
    this.#queue.remove(id);
  }

  /** Take the last save back and go to its item. Gives what was taken back. */
  async undo() {
    const { id, token } = this.#saves.at(-1);
    const { answer } = await this.#fetch(id);
    const status = await this.#session.call("undo", { token });
    this.#goTo(await this.#fetch(id));
    this.#saves.pop();
    return { id, answer, status };
  }

  /** A heading and some advice, for when there is no item. */
  async ending() {
    const { matches } = await this.#session.call("search", { query: this.#query });
    if (this.#query) {
      const heading = matches ? "That is all for this search" : "Nothing matches this search";
      return [heading, "Change the search, or empty it to label any text."];
    }
    if (!matches) return ["The store has no text", "Start “underway label” with some articles."];
    return [
      "Nothing is left to label",
      "Everything is labelled, skipped or open elsewhere. To use the labels, run “underway label”" +
        ` with this store and --task ${this.#session.task} --export FILE.`,
    ];
  }
}
