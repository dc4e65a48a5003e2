// The counts, the state of the background training, and the test score.

import { same } from "./answers.js";
import { plotOf } from "./curve.js";

// The score follows a save by a moment, so the page asks often until nothing changes.
const [SHORTEST_POLL_MS, LONGEST_POLL_MS] = [1_000, 16_000];
const FEW_TEST_LABELS = 50;

export class Progress {
  #session;
  #every;
  #latest = 0;
  #timer;
  #delay = SHORTEST_POLL_MS;
  #shown = null;

  constructor(retrainEvery) {
    this.#every = retrainEvery;
  }

  follow(session) {
    this.#session = session;
    this.refresh();
  }

  /** Others label too, and training ends in its own time. A save reports a server that is down. */
  async refresh() {
    const turn = ++this.#latest;
    const status = await this.#session.call("status").catch(() => null);
    if (turn !== this.#latest) return;
    if (status) this.show(status);
    else this.#refreshIn(LONGEST_POLL_MS);
  }

  #refreshIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), delay);
  }

  show(status) {
    this.#latest += 1;
    const quiet = !status.training && same(status, this.#shown);
    this.#delay = quiet ? Math.min(2 * this.#delay, LONGEST_POLL_MS) : SHORTEST_POLL_MS;
    this.#shown = status;
    this.#refreshIn(this.#delay);
    drawCounts(status);
    drawTraining(status, this.#every);
    drawScore(status);
  }
}

function drawCounts({ mine, skipped, labels, test_labels, unsettled }) {
  const figures = [
    ["mine", "labelled by you", mine],
    ["skipped", "skipped by you", skipped],
    ["labels", "training labels", labels],
    ["test-labels", "test labels", test_labels],
  ].map(([id, name, count]) =>
    element("div", {}, element("dt", {}, name), element("dd", { id }, number(count))),
  );
  byId("figures").replaceChildren(...figures);
  say("unsettled", unsettled && `${number(unsettled)} to settle`);
}

function drawTraining({ trained_on, training, until_training, problem }, every) {
  say(
    "model",
    trained_on ? `From a model tuned on ${some(trained_on, "label")}.` : "From the shipped model.",
    training ? "Training now: carry on." : `Retraining in ${some(until_training, "label")}.`,
  );
  const bar = filled(byId("until-training"), { max: every, value: every - until_training });
  if (training) bar.removeAttribute("value");
  byId("problem").hidden = !problem;
  if (byId("problem").textContent !== (problem ?? "")) say("problem", problem);
}

function drawScore({ metric, curve, test_labels }) {
  byId("curve").replaceChildren(curve.length ? plotOf(curve, metric) : "");
  if (!curve.length) return say("curve-note", "It appears once there are test labels.");
  say(
    "curve-note",
    `${metric} ${curve.at(-1).score.toFixed(2)}, on ${some(test_labels, "test label")}.`,
    test_labels < FEW_TEST_LABELS && "With so few, it is rough.",
  );
}
