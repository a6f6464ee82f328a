// The fields at the top of a game's view. Each has the id of the setting that it holds.

import { $, $$, sentence, setText, setValue } from "./dom.js";
import { TYPING_MS } from "./job.js";

const fieldsOf = (view) => $$(`#${view} .fields input`);

/** Calls `change(settings, delay)` for every key that is typed, and every preset that is chosen. */
export function onFields(view, change) {
  for (const field of fieldsOf(view)) {
    field.oninput = () => change({ [field.id]: field.value }, TYPING_MS);
  }
  for (const preset of $$(`#${view} [data-settings]`)) {
    preset.onclick = () => change(Object.fromEntries(new URLSearchParams(preset.dataset.settings)));
  }
}

/** Shows a view's settings. If the state has a `refusal`, that shows in place of the game. */
export function drawFields(view, state) {
  const { refusal } = state;
  const error = $(`#${view}-error`);
  error.hidden = !refusal;
  setText(error, refusal ? sentence(refusal.cause) : "");
  $(`#${view}-game`).hidden = Boolean(refusal);
  for (const field of fieldsOf(view)) {
    setValue(field, state[field.id]);
    field.setAttribute("aria-invalid", field.id === refusal?.field);
    field.setAttribute("aria-describedby", error.id);
  }
}
