// The item in hand: editing its answer, saving it, and moving on once it is on disk.

import { same } from "./answers.js";
import * as card from "./card.js";
import { dropWaiting, perform } from "./keys.js";

// No one reads an item faster, so an earlier answer is a doubled key or click.
const GLANCE_MS = 250;
// An edit typed longer than this before an item appeared was meant for the one before.
const TYPE_AHEAD_MS = 500;

const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Desk {
  item = null;
  answer = null;
  #session;
  #progress;
  #otherTabs;
  #edits = [];
  #busy = false;
  #retry = null;
  #shownAt = 0;
  #seenAt = 0;

  /** `source` is a Labelling or a Settling. */
  constructor(session, source, makeEditor, progress) {
    this.#session = session;
    this.#progress = progress;
    this.source = source;
    this.editor = makeEditor(this);
    this.#otherTabs = new BroadcastChannel(`${session.key} ${source.settles}`);
    this.#otherTabs.onmessage = ({ data }) => perform({ run: () => this.#savedElsewhere(data) });
  }

  close() {
    this.#otherTabs.close();
  }

  /** Show the source's item. One that the user asked to return to needs no time to be seen. */
  async load({ glance = GLANCE_MS } = {}) {
    this.item = null;
    this.#edits = [];
    await this.#try(
      "loading",
      "Nothing could be fetched.",
      () => this.load(),
      async () => {
        const item = await this.source.current();
        if (item) this.#show(item, glance);
        else card.showEnding(await this.source.ending());
      },
    );
    this.#draw();
  }

  #show(item, glance) {
    this.item = item;
    this.answer = this.source.drafts.get(item.id)?.answer ?? this.#startingAnswer;
    this.editor.open(item);
    card.showItem(item, this.source.place);
    this.#shownAt = glance ? performance.now() : 0;
    this.#seenAt = this.#shownAt + glance;
    card.markFresh(glance);
  }

  get #startingAnswer() {
    return this.source.startingAnswer(this.item) ?? this.editor.empty;
  }

  get edited() {
    return this.item !== null && !same(this.answer, this.#startingAnswer);
  }

  get canUndo() {
    return this.#edits.length > 0 || this.source.canUndo;
  }

  #draw() {
    card.draw(this);
  }

  /** Run one of the editor's actions, unless its key was meant for another item. */
  work(action, press) {
    if (!this.item || press.at < this.#shownAt - TYPE_AHEAD_MS) return;
    // A doubled key has no other key between its two presses.
    if (!action.saves && press.at > this.#shownAt) this.#seenAt = this.#shownAt;
    return action.run(press);
  }

  edit(answer) {
    if (!this.item || this.#busy || same(answer, this.answer)) return;
    this.#seenAt = this.#shownAt;
    this.#edits.push(this.answer);
    this.#setAnswer(answer);
  }

  reset() {
    this.edit(this.#startingAnswer);
  }

  #setAnswer(answer) {
    const { drafts } = this.source;
    this.answer = answer;
    if (this.edited) drafts.set(this.item.id, { ...drafts.get(this.item.id), answer });
    else drafts.forget(this.item.id);
    // What failed is overtaken: Enter now saves this answer.
    this.#clearFailure();
    this.#draw();
  }

  accept(press) {
    if (this.#retry) return this.#retry();
    if (!this.item) return this.load();
    if (this.answer === null) return card.tell("Choose yes or no.");
    return this.answerWith(this.answer, press);
  }

  /** Save an answer, or with null a skip, unless the item cannot have been seen. */
  async answerWith(answer, { at }) {
    if (!this.item) return;
    if (at < this.#seenAt) return card.tell("Too quick: this item had only just appeared.");
    if (answer !== null && !same(answer, this.answer)) this.#setAnswer(answer);
    await this.#save(answer === null ? null : (this.editor.tidy?.(answer) ?? answer));
  }

  async #save(answer) {
    const { id } = this.item;
    const { drafts, settles } = this.source;
    // The reply to an earlier attempt may have been lost. With its token it is not saved twice.
    const earlier = drafts.get(id)?.attempt;
    const attempt = same(earlier?.answer, answer) ? earlier : { answer, token: newToken() };
    drafts.set(id, { answer: this.answer, attempt });

    const failure = "Not saved. Your answer is kept on this page.";
    const saved = await this.#try(
      "saving",
      failure,
      () => this.#save(answer),
      async () => {
        this.#progress.show(await this.#session.call("save", { id, settles, ...attempt }));
      },
    );
    if (!saved) return;
    // An edit outlives a skip, in case the skip was a slip.
    if (answer === null && this.edited) drafts.set(id, { answer: this.answer });
    else drafts.forget(id);
    this.source.saved(id, attempt.token, answer);
    this.#otherTabs.postMessage(id);
    card.tell(answer === null ? "Skipped." : "Saved.");
    await this.load();
  }

  async #savedElsewhere(id) {
    const shown = this.item?.id === id;
    if (shown && this.edited) return card.tell("Another tab saved this item. Enter replaces that.");
    this.source.savedElsewhere(id);
    this.#progress.refresh();
    if (!shown) return;
    card.tell("Another tab saved that item.");
    await this.load();
  }

  /** Take back the last edit of this item or, if there is none, the last save. */
  async undo() {
    if (this.#edits.length) {
      this.#setAnswer(this.#edits.pop());
      return card.tell("The last edit is undone.");
    }
    if (!this.source.canUndo) return card.tell("There is nothing to undo.");
    const undone = await this.#try(
      "saving",
      "Not undone.",
      () => this.undo(),
      async () => {
        const { id, answer, status } = await this.source.undo();
        // Spans and events took work, so they come back to be corrected.
        if (Array.isArray(answer)) this.source.drafts.set(id, { answer });
        this.#progress.show(status);
      },
    );
    if (!undone) return;
    card.tell("The last save is undone.");
    await this.load({ glance: 0 });
  }

  async move(by) {
    if (!this.source.canMove(by)) return card.tell(`No item is ${by < 0 ? "earlier" : "later"}.`);
    this.source.move(by);
    card.tell("");
    await this.load(by < 0 ? { glance: 0 } : {});
  }

  /** Whether `work` succeeded. If not, the page says so, and Enter runs `retry`. */
  async #try(state, failure, retry, work) {
    this.#clearFailure();
    this.#busy = true;
    card.setBusy(state);
    try {
      await work();
      return true;
    } catch (error) {
      dropWaiting();
      this.#retry = retry;
      card.showFailure(failure, error.message);
      return false;
    } finally {
      this.#busy = false;
      card.setBusy(null);
    }
  }

  #clearFailure() {
    this.#retry = null;
    card.hideFailure();
  }
}
