// A table: sorted, and shown a page at a time.

const PAGE_ROWS = 25;

/** Its click reaches the row. The button is for the keyboard. */
const rowButton = (...children) => plainButton(() => {}, ...children);

/** Empty cells come last in either direction. */
function sortedRows(rows, column, order) {
  const keyed = rows.map((row) => ({ row, key: column.key(row) ?? null }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return a < b ? -order : a > b ? order : 0;
  });
  return keyed.map(({ row }) => row);
}

/**
 * Returns a function that shows a selection. `onChoose` gets the sorted rows and an index.
 * A column has a `cell`, a `key` that it sorts by, a first `order`, and perhaps a `title`.
 */
function setUpTable({ columns, sortedBy, hint, none }, onChoose) {
  let [selected, rows, page, order] = [[], [], 0, columns[sortedBy].order];
  const titleOf = (name) => columns[name].title ?? capitalised(name);
  const cellOf = (item, name) =>
    element("td", { class: name, "data-label": titleOf(name) }, ...columns[name].cell(item));

  function sortAndShow() {
    for (const header of byId("table").tHead.rows[0].cells) {
      const sorted = header.className === sortedBy;
      header.ariaSort = sorted ? (order > 0 ? "ascending" : "descending") : null;
    }
    rows = sortedRows(selected, columns[sortedBy], order);
    showPage(0);
  }

  function showPage(wanted) {
    page = wanted;
    const first = page * PAGE_ROWS;
    const visible = rows.slice(first, first + PAGE_ROWS);
    byId("table").tBodies[0].replaceChildren(
      ...visible.map((item, n) => {
        const row = element("tr", {}, ...Object.keys(columns).map((name) => cellOf(item, name)));
        row.addEventListener("click", () => {
          if (!getSelection().containsNode(row, true) || getSelection().isCollapsed) {
            onChoose(rows, first + n);
          }
        });
        return row;
      }),
    );
    const range = `${number(first + 1)}–${number(first + visible.length)} of ${number(rows.length)}`;
    say("rows-shown", rows.length ? `${range}. ${hint}` : none);
    byId("previous-page").disabled = page === 0;
    byId("next-page").disabled = first + PAGE_ROWS >= rows.length;
  }

  const headers = Object.entries(columns).map(([name, column]) => {
    const sortBy = () => {
      [sortedBy, order] = [name, sortedBy === name ? -order : column.order];
      sortAndShow();
    };
    return element("th", { class: name, scope: "col" }, plainButton(sortBy, titleOf(name)));
  });
  byId("table").tHead.append(element("tr", {}, ...headers));
  for (const [id, step] of [
    ["previous-page", -1],
    ["next-page", 1],
  ]) {
    byId(id).addEventListener("click", () => {
      showPage(page + step);
      byId("table").closest("section").scrollIntoView();
    });
  }
  return (selection) => {
    selected = selection;
    sortAndShow();
  };
}
