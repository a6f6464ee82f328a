// What every view needs to put text on the page. Nothing here or elsewhere writes HTML.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

export const fromTemplate = (name) => $(`#${name}-template`).content.cloneNode(true);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// These three leave alone what is already right, which keeps the caret and the selection, and does
// not make a screen reader repeat itself.

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

/** For text with a number that may be longer than a line. It breaks between groups of digits. */
export function setDigits(node, text) {
  if (node.textContent === text) return;
  const groups = text.split(/(?<=\d,?)(?=(?:\d{3})+\b)/);
  node.replaceChildren(...groups.flatMap((group) => [group, element("wbr")]));
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** Works on the digits, so that it is exact at any size. */
export const grouped = (number) => BigInt(number).toLocaleString("en");

export function duration(milliseconds) {
  const units = [["s", 1e3], ["ms", 1], ["µs", 1e-3], ["ns", 1e-6]];
  const rounded = Number(milliseconds.toPrecision(3));
  const [unit, size] = units.find(([, size]) => rounded >= size) ?? units.at(-1);
  return `${Number((rounded / size).toPrecision(3))} ${unit}`;
}

/** Unlike `disabled`, this leaves the keyboard's focus on the button. */
export function setIdle(button, isIdle) {
  button.setAttribute("aria-disabled", isIdle);
}

/** Makes `change`. If that hides what had the keyboard's focus, the focus goes to `heir`. */
export function keepingFocus(change, heir) {
  const focused = document.activeElement;
  const isShown = () => focused.getClientRects().length && getComputedStyle(focused).visibility === "visible";
  const wasShown = isShown();
  change();
  if (wasShown && !isShown()) heir.focus({ preventScroll: true });
}

/** Makes `button` copy what `text` returns, and say how that went. */
export function copies(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not allowed to copy";
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
}
