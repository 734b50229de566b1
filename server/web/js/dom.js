/** Pages are described afresh and patched into the document. Strings only ever become text nodes. */

/**
 * @typedef {{tag: string, props: Record<string, any>, children: (Part | string)[]}} Part
 * @typedef {Part | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Content[]} Content
 */

const SVG = new Set(["svg", "path"]);
const PROPERTIES = new Set(["value", "checked", "selected"]);
const REDRAWING = new Set(["onclick", "oninput", "onchange", "onsubmit", "onclose", "oncancel", "oncontextmenu"]);

/** @type {WeakMap<Node, Part>} */
const drawn = new WeakMap();
let draw = () => {};
let scheduled = false;
/** @type {(() => void)[]} */
const pending = [];

/**
 * Describes an element, such as `h("li.turn", {key: 3}, "Turn 3")`. `key` keeps an element while its siblings change.
 * @param {string} selector @param {Record<string, any>} [props] @param {...Content} content @returns {Part}
 */
export function h(selector, props = {}, ...content) {
  const [tag, ...classes] = selector.split(".");
  const names = flatten([classes, props.class]).join(" ");
  return { tag, props: { ...props, class: names || undefined }, children: flatten(content) };
}

/** @param {string} label @param {(event: any) => void} onclick @param {Record<string, any>} [props] */
export const button = (label, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, label);

/** A list with an item for each of these. @param {string} selector @param {Content[]} items @param {Record<string, any>} [props] */
export const list = (selector, items, props = {}) =>
  h(
    selector,
    props,
    items.map((item) => h("li", {}, item)),
  );

/** @param {Content[]} content @param {(Part | string)[]} [parts] */
function flatten(content, parts = []) {
  for (const each of content) {
    if (Array.isArray(each)) flatten(each, parts);
    else if (typeof each === "number") parts.push(`${each}`);
    else if (each) parts.push(each);
  }
  return parts;
}

/** Makes these the children of `parent`, changing as little as it can. @param {Element} parent @param {...Content} content */
export function render(parent, ...content) {
  const parts = flatten(content);
  // Most children stay where they are, and need no looking up.
  let [next, settled] = [parent.firstChild, 0];
  for (; next && settled < parts.length && fits(drawn.get(next), parts[settled]); next = next.nextSibling) {
    update(next, parts[settled++]);
  }
  if (next || settled < parts.length) rearrange(parent, next, parts.slice(settled));
}

/** A text node has no part. @param {Part | undefined} before @param {Part | string} part */
const fits = (before, part) =>
  typeof part === "string" ? !before : before?.tag === part.tag && before.props.key === part.props.key;

/** @param {Element} parent @param {ChildNode | null} first Those before it are left alone. @param {(Part | string)[]} parts */
function rearrange(parent, first, parts) {
  /** @param {Part | string | undefined} part */
  const slot = (part) => (typeof part === "object" ? `${part.tag} ${part.props.key ?? ""}` : "");
  const last = first ? first.previousSibling : parent.lastChild;
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (let node = parent.lastChild; node && node !== last; node = node.previousSibling) {
    const name = slot(drawn.get(node));
    if (!spare.get(name)?.push(node)) spare.set(name, [node]);
  }
  const nodes = parts.map((part) => update(spare.get(slot(part))?.pop(), part));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = last ? last.nextSibling : parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {ChildNode | undefined} node @param {Part | string} part @returns {ChildNode} */
function update(node, part) {
  if (typeof part === "string") {
    if (node && node.nodeValue !== part) node.nodeValue = part;
    return node ?? document.createTextNode(part);
  }
  const space = SVG.has(part.tag) ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const element = /** @type {HTMLElement} */ (node ?? document.createElementNS(space, part.tag));
  const before = drawn.get(element);
  if (before === part) return element;
  drawn.set(element, part);
  if (before) render(element, part.children);
  else for (const child of part.children) element.appendChild(update(undefined, child));
  for (const name in { ...before?.props, ...part.props }) {
    if (PROPERTIES.has(name) || part.props[name] !== before?.props[name]) set(element, name, part.props[name]);
  }
  return element;
}

/** @param {any} element @param {string} name @param {any} value */
function set(element, name, value) {
  if (name === "key") return;
  if (REDRAWING.has(name) && value) {
    element[name] = (/** @type {Event} */ event) => {
      value(event);
      redraw();
    };
  } else if (name.startsWith("on")) element[name] = value || null;
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? null);
  else if (PROPERTIES.has(name)) {
    if (element[name] !== value) element[name] = value;
  } else if (value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/** Says how the page is drawn. It is drawn again after every click and input. @param {() => void} drawPage */
export function onRedraw(drawPage) {
  draw = drawPage;
}

/** For what needs the elements of the drawing that is under way. @param {() => void} task */
export function afterDrawing(task) {
  pending.push(task);
}

export function redraw() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    draw();
    for (const task of pending.splice(0)) task();
  });
}

/** @param {string} text */
export const capitalized = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** @param {number} amount @param {string} noun */
export const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** Such as "Ann, Bob and Cy". @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
