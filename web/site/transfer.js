// Takes an input that is pasted or dropped anywhere on the page.

/** Calls `take` with the text or the file. It is a whole input, to replace the one before. */
export function onTransfer(take) {
  // The page's own text and links are dragged only to move them, or by accident.
  let isOwnDrag = false;

  function receive(event, data) {
    const input = contentOf(data);
    if (!input || isEdit(event.target, input)) return;
    event.preventDefault();
    take(input);
  }

  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("dragstart", () => (isOwnDrag = true));
  addEventListener("dragend", () => (isOwnDrag = false));
  addEventListener("dragover", (event) => {
    if (isOwnDrag) return;
    // Otherwise the browser would leave the page, to show what was dropped.
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!isOwnDrag) receive(event, event.dataTransfer);
  });
}

/** A copied file may come with its name as text, and copied text with a picture of itself. */
function contentOf(data) {
  const [file] = data.files;
  const text = data.getData("text/plain");
  return file?.type.startsWith("image/") ? text || file : (file ?? text);
}

/** Text is an ordinary edit in a one-line field, and so is a lone number in the input's box. */
function isEdit(target, input) {
  if (typeof input !== "string") return false;
  return target.type === "text" || (target.type === "textarea" && /^\d{1,30}$/.test(input));
}
