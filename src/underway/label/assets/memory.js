// What the browser keeps over a reload. Labels themselves are only ever kept by the server.

/** Values by key. A browser may refuse storage, which must not stop the labelling. */
function memory(storage, prefix) {
  const quietly = (use) => {
    try {
      return use(window[storage]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => quietly((kept) => JSON.parse(kept.getItem(prefix + key))),
    set: (key, value) => quietly((kept) => kept.setItem(prefix + key, JSON.stringify(value))),
    forget: (key) => quietly((kept) => kept.removeItem(prefix + key)),
    keys: () =>
      (quietly(Object.keys) ?? [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
  };
}

export const inBrowser = (subject) => memory("localStorage", `underway ${subject} `);
export const inTab = (subject) => memory("sessionStorage", `underway ${subject} `);
