// Building elements and phrases. Text enters the page only as text nodes, never as HTML.

const byId = (id) => document.getElementById(id);

/** An element, of HTML or of SVG. Children that are null, false or empty are left out. */
const element = (tag, ...content) => filled(document.createElement(tag), ...content);
const shape = (tag, ...content) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...content);

function filled(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

function plainButton(onClick, ...children) {
  const button = element("button", { type: "button", class: "plain" }, ...children);
  button.addEventListener("click", onClick);
  return button;
}

/** A link if the address is http(s), and otherwise only the text. */
function link(text, address) {
  try {
    const { protocol, href } = new URL(address);
    if (protocol === "http:" || protocol === "https:") {
      return element("a", { href, target: "_blank", rel: "noopener noreferrer" }, text);
    }
  } catch {
    // Not an address.
  }
  return text;
}

function swatch(colour) {
  const node = element("i");
  node.style.background = colour;
  return node;
}

const missing = (text) => element("span", { class: "missing" }, text);

/** Fill a paragraph with those of the sentences that apply. */
function say(id, ...sentences) {
  byId(id).textContent = sentences.filter(Boolean).join(" ");
}

/** Run a page's `start`, and say so if it fails. */
function openPage(start) {
  start().catch((error) => {
    byId("loading").hidden = false;
    say("loading", `The page could not be opened (${error.message}). Try a current browser.`);
    throw error;
  });
}

const number = new Intl.NumberFormat("en").format;
const some = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const joined = (parts, separator) => parts.filter(Boolean).join(separator);
const shortened = (text, length) =>
  [...text].length > length ? `${[...text].slice(0, length - 1).join("")}…` : text;
