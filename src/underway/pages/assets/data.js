// The data that bundle.py packed into the page. A table is an object with an array per column.

async function unpack(name) {
  const binary = atob(document.getElementById(`data-${name}`).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(
    new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

function rowsOf(table) {
  const names = Object.keys(table);
  return table[names[0]].map((_, i) => Object.fromEntries(names.map((n) => [n, table[n][i]])));
}

/** Sum the weights of the items by their key, and give [key, sum] pairs, the largest first. */
function tally(items, key, weight = () => 1) {
  const sums = new Map();
  for (const item of items) {
    const k = key(item);
    sums.set(k, (sums.get(k) ?? 0) + weight(item));
  }
  return [...sums].sort((a, b) => b[1] - a[1]);
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (numbers) => numbers.reduce((a, b) => Math.min(a, b), Infinity);
