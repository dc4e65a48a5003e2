// Who is labelling. The browser remembers the last name, and each tab its own.

import { inBrowser, inTab } from "./memory.js";

const memories = [inTab("labeller"), inBrowser("labeller")];

export function rememberedName() {
  const name = memories[0].get("name") ?? memories[1].get("name");
  memories[0].set("name", name);
  return name;
}

/** The name that is entered. Only someone who has one already can cancel. */
export async function askName(known, current) {
  const dialog = byId("who");
  byId("names").replaceChildren(...known.map((name) => element("option", { value: name })));
  byId("name").value = current ?? "";
  dialog.returnValue = "";
  dialog.showModal();
  byId("name").select();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (!dialog.returnValue) return current ?? askName(known, current);
  const name = byId("name").value.trim();
  for (const memory of memories) memory.set("name", name);
  return name;
}
