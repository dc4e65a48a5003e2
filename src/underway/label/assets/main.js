// Opening the page, and switching its task, search, view and labeller.

import { actionsOf } from "./actions.js";
import { call, sessionOf } from "./api.js";
import { tell } from "./card.js";
import { Desk } from "./desk.js";
import { showHelp } from "./help.js";
import { buttonFor, cap, dropWaiting, focusCard, listen, perform } from "./keys.js";
import { Labelling } from "./labelling.js";
import { askName, rememberedName } from "./name.js";
import { Progress } from "./progress.js";
import { Search } from "./search.js";
import { Settling } from "./settling.js";
import { TASKS } from "./tasks.js";

let store, progress, search, desk;
/** The task, query, order, view and name. */
let choice;

const PAGE_ACTIONS = {
  search: {
    keys: ["/"],
    does: "Search. Enter applies it, and Esc leaves",
    atOnce: true,
    run: () => byId("query").select(),
  },
  task: {
    keys: ["Q"],
    does: "Switch to the next task",
    run: () => {
      const tasks = Object.keys(TASKS);
      return choose({ task: tasks[(tasks.indexOf(choice.task) + 1) % tasks.length] });
    },
  },
  agreement: {
    keys: ["D"],
    does: "Open or leave agreement and differences",
    run: () => choose({ view: choice.view === "agreement" ? "label" : "agreement" }),
  },
  help: {
    keys: ["?"],
    label: "Rules and keys",
    does: "Show or hide this",
    atOnce: true,
    run: () => showHelp(TASKS[choice.task].rules, allActions()),
  },
};

const allActions = () => [...actionsOf(desk), ...Object.values(PAGE_ACTIONS)];

async function choose(changes) {
  choice = { ...choice, ...changes };
  const { name, ...address } = choice;
  // In the address, so that a reload stays here and the printed link follows the command.
  history.replaceState(null, "", `#${new URLSearchParams(address)}`);
  const session = sessionOf(store.store_id, choice.task, name);
  const settling = choice.view === "agreement";
  const source = settling ? new Settling(session) : new Labelling(session, choice);
  desk?.close();
  dropWaiting();
  desk = new Desk(session, source, TASKS[choice.task].editor, progress);
  drawFrame(settling);
  progress.follow(session);
  search.show(session, choice);
  focusCard();
  await desk.load();
}

function drawFrame(settling) {
  const tabs = Object.entries(TASKS).map(([task, { title }]) =>
    buttonFor(
      { keys: [], label: title, run: () => choose({ task }) },
      { "aria-current": task === choice.task },
    ),
  );
  byId("tasks").replaceChildren(...tabs, filled(cap("Q"), { title: PAGE_ACTIONS.task.does }));
  const rename = async () => choose({ name: await askName(store.names, choice.name) });
  const agreement = element("span", {}, "Agreement", element("span", { id: "unsettled" }));
  byId("page-buttons").replaceChildren(
    buttonFor(
      { keys: [], label: choice.name, run: rename },
      { id: "me", title: "Change the name" },
    ),
    buttonFor({ ...PAGE_ACTIONS.agreement, label: agreement }, { "aria-pressed": settling }),
    buttonFor(PAGE_ACTIONS.help),
  );
  byId("search").hidden = settling;
  byId("agreement").hidden = byId("settling").hidden = !settling;
  byId("item").hidden = byId("ending").hidden = true;
  byId("pairs").replaceChildren();
  // These belong to the desk that was closed.
  for (const id of ["tools", "actions"]) byId(id).replaceChildren();
  say("question", TASKS[choice.task].question);
  tell("");
}

function choiceInAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const among = (key, values, usual) =>
    values.includes(address.get(key)) ? address.get(key) : usual;
  return {
    task: among("task", store.tasks, store.task),
    query: address.get("query") ?? store.query ?? "",
    order: among("order", store.orders, store.order),
    view: among("view", ["agreement"], "label"),
  };
}

openPage(async () => {
  store = await call("start");
  document.title = `Labelling ${store.store}`;
  say("store", store.store);
  byId("loading").hidden = true;
  const name = rememberedName() ?? (await askName(store.names));
  progress = new Progress(store.retrain_every);
  search = new Search(store.orders, (changes) => perform({ run: () => choose(changes) }));
  byId("page").hidden = false;
  listen(allActions);
  await perform({ run: () => choose({ ...choiceInAddress(), name }) });
});
