// Building the page. Strings only ever become text, so a file's contents cannot turn into markup.

/**
 * Make an element. An attribute named on* is a listener; one that is false, null or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)> | null} [attributes]
 * @param {...(Node | string | null | undefined | false)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) continue;
    else if (typeof value !== "boolean" || name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, "");
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} id an element of index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

let announcing = 0;

/** Tell a screen reader. Of a quick run of messages, as during a drag, only the last is read.
 * @param {string} text */
export function announce(text) {
  clearTimeout(announcing);
  announcing = setTimeout(() => (byId("announcer").textContent = text), 250);
}

let fading = 0;

/** Show a passing message, in place of the one before.
 * @param {string} text
 * @param {"error" | "warning" | "lasting"} [kind] a lasting one is for its caller to remove */
export function notify(text, kind) {
  const toast = el("p", { class: `toast ${kind ?? ""}` }, text);
  toast.onclick = () => toast.remove();
  byId("toasts").replaceChildren(toast);
  clearTimeout(fading);
  if (kind !== "lasting") fading = setTimeout(() => toast.remove(), kind ? 12000 : 4000);
  return toast;
}

/** An error is about what was on show when it came, so it must not stay over something else. */
export function dismissErrors() {
  byId("toasts").querySelector(".error")?.remove();
}

/** @param {string} name a variable of style.css, such as "--floor" */
export function cssColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}
