// Takes an input that is pasted or dropped anywhere on the page.

const MIDDLE_BUTTON = 1;
/** Longer than any setting's number, and shorter than an input as the site words it. */
const LONGEST_EDIT = 30;

const isBox = (node) => node.type === "textarea";

/** Calls `take` with the file or the text, which may be empty. It replaces the input before. */
export function onTransfer(take) {
  /** Where a drag began, if that was on the page. */
  let dragged;
  // The page's own text counts only if it is brought to the box. Otherwise it is an edit or a slip.
  const bringsInput = ({ target }) => !dragged || (isBox(target) && !isBox(dragged));
  // On Linux a middle click pastes whatever was last selected, even if it is to open a link.
  let isMiddleClickOutsideBox = false;

  function receive(event, data) {
    const input = contentOf(data);
    if (isEdit(event.target, input)) return;
    event.preventDefault();
    take(input);
  }

  addEventListener("mouseup", ({ button, target }) => {
    isMiddleClickOutsideBox = button === MIDDLE_BUTTON && !isBox(target);
  });
  addEventListener("keydown", () => (isMiddleClickOutsideBox = false));
  addEventListener("paste", (event) => {
    if (!isMiddleClickOutsideBox) receive(event, event.clipboardData);
  });
  addEventListener("dragstart", ({ target }) => (dragged = target));
  addEventListener("dragend", () => (dragged = undefined));
  addEventListener("dragover", (event) => {
    if (!bringsInput(event)) return;
    // Otherwise the browser would leave the page, to show what was dropped.
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (bringsInput(event)) receive(event, event.dataTransfer);
  });
}

/** A copied file may come with its name as text, and copied text with a picture of itself. */
function contentOf(data) {
  const [file] = data.files;
  const text = data.getData("text/plain");
  const isPictureOfText = text && file?.type.startsWith("image/") && !text.includes(file.name);
  return file && !isPictureOfText ? file : text;
}

/** Short text is an ordinary edit in a one-line field, and so is a lone number in the input's box. */
function isEdit(target, input) {
  if (typeof input !== "string" || input.length > LONGEST_EDIT) return false;
  return target.type === "text" || (isBox(target) && /^\d+$/.test(input));
}
