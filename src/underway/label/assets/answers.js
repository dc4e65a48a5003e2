// What the editors share.
//
// An editor draws an item's text and changes its answer. It has:
//   actions             its keys
//   empty               the answer before anything is marked
//   open(item)          start on an item
//   draw(answer)        fill #text and #tools
//   picture(answer)     an answer to the open item, to look at
//   tidy(answer)        the answer as it is saved, if that differs
// It is made with the desk, which it calls with `edit(answer)` or `answerWith(answer, press)`.

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Like `text.slice`, in code points. The server counts those, and JavaScript UTF-16 units. */
export function slicer(text) {
  const points = [...text];
  return (start, end) => points.slice(start, end).join("");
}

/** The title if the text begins with it, and otherwise nothing. */
export const headlineOf = (text, title) => (title && text.startsWith(title) ? title : "");
