// What every view needs to put text on the page. Nothing here or elsewhere writes HTML.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

export const fromTemplate = (name) => $(`#${name}-template`).content.cloneNode(true);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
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

/** Calls `action` when typing in any of `fields` pauses, or at once on Enter in a one-line field. */
export function onTyping(fields, action) {
  let timer;
  for (const field of fields) {
    field.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(action, 250);
    });
    field.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter" || field.type !== "text") return;
      clearTimeout(timer);
      action();
    });
  }
}

/** Shows why a view's settings are refused in place of its game, or with no `refusal`, the game. */
export function showRefusal(view, refusal) {
  const error = $(`#${view}-error`);
  error.hidden = !refusal;
  error.textContent = refusal ? sentence(refusal.cause) : "";
  $(`#${view}-game`).hidden = Boolean(refusal);
  for (const field of $$(`#${view} .fields input`)) {
    field.setAttribute("aria-invalid", field.id === refusal?.field);
    field.setAttribute("aria-describedby", error.id);
  }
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
