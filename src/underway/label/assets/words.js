// A sentence as words that can be pointed at, with its spans marked.

import { clamp, slicer } from "./answers.js";
import { speak } from "./card.js";
import { roleName } from "./roles.js";

export const overlap = (one, other) => one[0] < other[1] && other[0] < one[1];

/** The nodes of an item's text. Each span is a <mark>, and each word knows its number. */
export function marked({ text, words }, spans) {
  const slice = slicer(text);
  const nodes = [];
  let [mark, span, end] = [null, undefined, 0];
  words.forEach((word, position) => {
    const own = spans.find((candidate) => overlap(candidate, word));
    const node = element("span", { "data-word": position }, slice(...word));
    const gap = element("span", { class: "gap" }, slice(end, word[0]));
    if (own && own === span) {
      mark.append(gap, node);
    } else {
      mark = own && element("mark", markOf(own), node);
      nodes.push(gap, mark ?? node);
    }
    [span, end] = [own, word[1]];
  });
  return [...nodes, slice(end)];
}

const markOf = ([, , role]) => ({
  "data-role": role ?? "trigger",
  "data-label": role ? roleName(role) : null,
});

/** The cursor, and the selection that runs to it from an anchor. Both are numbers of words. */
export class Words {
  node = element("p", { class: "sentence words" });
  #item;
  #spans = [];
  #anchor = 0;
  #cursor = 0;

  open(item) {
    this.#item = item;
    this.#anchor = this.#cursor = 0;
  }

  draw(spans) {
    this.#spans = spans;
    this.node.replaceChildren(...marked(this.#item, spans));
    byId("text").replaceChildren(this.node);
    this.#drawSelection();
  }

  get #nodes() {
    return [...this.node.querySelectorAll("[data-word]")];
  }

  get #ends() {
    return [Math.min(this.#anchor, this.#cursor), Math.max(this.#anchor, this.#cursor)];
  }

  /** The offsets of the selection, or null in a sentence without words. */
  get selection() {
    const [first, last] = this.#ends.map((position) => this.#item.words[position]);
    return first ? [first[0], last[1]] : null;
  }

  #drawSelection() {
    const [first, last] = this.#ends;
    const gaps = this.node.querySelectorAll(".gap");
    this.#nodes.forEach((node, position) => {
      node.classList.toggle("selected", first <= position && position <= last);
      node.classList.toggle("first", position === first);
      node.classList.toggle("last", position === last);
      gaps[position].classList.toggle("selected", first < position && position <= last);
    });
  }

  /** The number of the word under the pointer or just beside it, or null. */
  wordAt({ clientX, clientY }) {
    const hit = document.elementFromPoint(clientX, clientY);
    const part = hit?.closest("mark, [data-word], .gap");
    if (!this.node.contains(part ?? null)) return null;
    return Number(nearest(this.#nodes, clientX, clientY).dataset.word);
  }

  moveTo(position, extend = false) {
    if (!this.selection) return;
    this.#cursor = clamp(position, 0, this.#item.words.length - 1);
    if (!extend) this.#anchor = this.#cursor;
    this.#drawSelection();
    this.describe();
  }

  describe() {
    const span = this.#spans.find((candidate) => overlap(candidate, this.selection));
    const words = slicer(this.#item.text)(...this.selection);
    speak(joined([words, span && roleName(span[2] ?? "trigger")], ": "));
  }

  /** Select the whole of the first span, in the order given, that passes the test. */
  selectSpan(test, spans = this.#spans) {
    const span = this.selection && spans.find((candidate) => test(candidate, this.selection));
    if (!span) return;
    this.moveTo(this.#item.words.findIndex((word) => overlap(word, span)));
    this.moveTo(
      this.#item.words.findLastIndex((word) => overlap(word, span)),
      true,
    );
  }

  /** The word that a key leads to. */
  #target(key, extend) {
    const [first, last] = extend ? [this.#cursor, this.#cursor] : this.#ends;
    if (key.endsWith("Left")) return first - 1;
    if (key.endsWith("Right")) return last + 1;
    if (key.endsWith("Home")) return 0;
    if (key.endsWith("End")) return Infinity;
    const from = this.#nodes[this.#cursor].getBoundingClientRect();
    const line = parseFloat(getComputedStyle(this.node).lineHeight) * (key.endsWith("Up") ? -1 : 1);
    const word = nearest(
      this.#nodes,
      from.left + from.width / 2,
      from.top + from.height / 2 + line,
    );
    return Number(word.dataset.word);
  }

  /** An action that moves the cursor, or with Shift among its keys extends the selection. */
  moving(keys, does) {
    const extend = keys[0].startsWith("Shift");
    const run = ({ key }) => {
      if (!this.selection) return;
      this.moveTo(this.#target(key, extend), extend);
      this.#nodes[this.#cursor].scrollIntoView({ block: "nearest" });
    };
    return { keys, does, repeats: true, run };
  }

  get actions() {
    const next = () => this.selectSpan((span, [start]) => span[0] > start);
    const previous = () =>
      this.selectSpan((span, [start]) => span[0] < start, this.#spans.toReversed());
    return [
      this.moving(["ArrowLeft", "ArrowRight"], "Move by a word"),
      this.moving(["ArrowUp", "ArrowDown"], "Move by a line"),
      this.moving(["Home", "End"], "Move to the first or last word"),
      {
        keys: ["J", "K"],
        does: "Move to the next or previous mark",
        run: ({ key }) => (key === "J" ? next() : previous()),
      },
    ];
  }
}

/** The node nearest to a point, where being on its line counts for most. */
function nearest(nodes, x, y) {
  const distances = [...nodes].map((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return Math.max(left - x, x - right, 0) + 1000 * Math.max(top - y, y - bottom, 0);
  });
  return nodes[distances.indexOf(Math.min(...distances))];
}
