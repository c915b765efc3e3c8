// Helpers that build and find elements. Strings go in as text, except through `markup`.

/**
 * An element from a tag and classes, such as "p.note". With no tag it is a div.
 * An attribute whose name starts with "on" adds a listener. Children that are false, null or undefined are left out.
 * @template {string} Tag
 * @param {Tag} tag @param {Record<string, unknown>} attributes @param {...unknown} children
 * @returns {ElementOf<Tag>}
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name || "div");
  if (classes.length) node.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : String(value));
  }
  node.append(.../** @type {Node[]} */ (children.flat().filter((child) => child || child === "")));
  return /** @type {ElementOf<Tag>} */ (node);
}

/** Use it only for HTML that Python made from Markdown, which holds nothing that can run. @param {string} tag @param {string} html */
export function markup(tag, html) {
  return Object.assign(el(tag), { innerHTML: html });
}

/** @param {string | Node} label @param {() => unknown} onclick @param {string} classes Such as ".next". */
export function button(label, onclick, classes = "") {
  return /** @type {HTMLButtonElement} */ (el(`button${classes}`, { type: "button", onclick }, label));
}

/** @param {Element} root @param {string} selector */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/** A text node that is there is used again, which spares the browser a look at the styles. @param {Node} node @param {string} text */
export function setText(node, text) {
  const { firstChild, lastChild } = node;
  const target = text && firstChild === lastChild && firstChild?.nodeName === "#text" ? firstChild : node;
  if (target.textContent !== text) target.textContent = text;
}

/** Even writing the same value again would cost a new layout. Null removes it. @param {Element} node @param {string} name @param {string | null} value */
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) === value) return;
  if (value === null) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
