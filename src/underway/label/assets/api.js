// Calls to the server.

const PATIENCE_MS = 30_000;

/** The server's reply. A failure is thrown as an error whose message can be shown as it is. */
export async function call(name, body = {}) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("The server does not answer. Check that “underway label” is running.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw new Error(reply?.error ?? `The server's reply is unusable (status ${response.status}).`);
}

/** One person's work on one task of one store. `key` names it in the browser's storage. */
export function sessionOf(store, task, name) {
  return {
    task,
    key: JSON.stringify([store, task, name]),
    call: (action, body) => call(action, { task, name, ...body }),
  };
}
