// The panel that shows one row of the table, and steps to the next.

/**
 * Returns a function that opens the row at an index of some rows.
 * `contentOf` gives a row's elements, and `onShown` runs once they have a size.
 */
function setUpDrawer(contentOf, onShown = () => {}) {
  const dialog = byId("detail");
  let [rows, index] = [[], 0];

  async function open(newRows, newIndex) {
    [rows, index] = [newRows, newIndex];
    const row = rows[index];
    const content = await contentOf(row);
    if (row !== rows[index]) return; // another was chosen meanwhile
    byId("detail-body").replaceChildren(...content);
    say("detail-position", `${number(index + 1)} of ${number(rows.length)}`);
    byId("previous-row").disabled = index === 0;
    byId("next-row").disabled = index === rows.length - 1;
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    await onShown(row);
  }

  const step = (by) => rows[index + by] && open(rows, index + by);
  byId("previous-row").addEventListener("click", () => step(-1));
  byId("next-row").addEventListener("click", () => step(1));
  byId("close-detail").addEventListener("click", () => dialog.close());
  addEventListener("keydown", ({ key, altKey, metaKey, shiftKey }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (dialog.open && by && !altKey && !metaKey && !shiftKey) step(by);
  });
  dialog.addEventListener("pointerdown", ({ clientX }) => {
    if (clientX < dialog.getBoundingClientRect().left) dialog.close();
  });
  return open;
}
