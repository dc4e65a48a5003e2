// The items that are still to be labelled, fetched ahead so that the next appears at once.

// Few, so that their suggestions come from a recent model.
const AHEAD = 3;

export class Queue {
  #items = [];
  #fetching = null;
  /** Since the last fetch began, so that its reply may still hold them. */
  #removed = new Set();
  #fetchNext;

  /** `fetchNext(holding, count)` gives up to `count` items whose ids are not in `holding`. */
  constructor(fetchNext) {
    this.#fetchNext = fetchNext;
  }

  /** The item in front, or null if there are no more. It stays there until it is removed. */
  async first() {
    // A fetch that is under way may be out of date, or fail. Then a new one has the last word.
    if (!this.#items.length) await this.#fetching?.catch(() => {});
    if (!this.#items.length) await this.#fetch(1);
    const wanted = 1 + AHEAD - this.#items.length;
    if (this.#items.length && wanted > 0) this.#fetch(wanted).catch(() => {});
    return this.#items[0] ?? null;
  }

  putFirst(item) {
    this.remove(item.id);
    this.#items.unshift(item);
  }

  remove(id) {
    this.#removed.add(id);
    this.#items = this.#items.filter((item) => item.id !== id);
  }

  #fetch(count) {
    if (this.#fetching) return this.#fetching;
    this.#removed.clear();
    const holding = this.#items.map(({ id }) => id);
    this.#fetching = this.#fetchNext(holding, count)
      .then((items) => this.#items.push(...items.filter(({ id }) => !this.#removed.has(id))))
      .finally(() => (this.#fetching = null));
    return this.#fetching;
  }
}
