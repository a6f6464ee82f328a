// Each tab has one state. The screen, the address and the copied link are all made from it, and
// every change to it comes through here, so that none of them is left behind.

export const page = {
  /** The name of the tab that is shown. */
  view: undefined,
  /** The link that was followed, until the visitor changes something. */
  link: undefined,
};

let listener;

export function onChange(action) {
  listener = action;
}

/** Makes a change that the page came to itself, such as a job's result. */
export function update(state, changes) {
  Object.assign(state, changes);
  listener();
}

/** Makes a change that the visitor asked for. */
export function edit(state, changes) {
  page.link = undefined;
  update(state, changes);
}
