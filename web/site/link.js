// Keeps the view and its settings after the `#` of the address, which a browser sends to no server.

export const readLink = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Follows a link, so that the browser's Back button returns from it. */
export function follow(link) {
  location.hash = link;
}

/** Rewrites the address for settings that are already in force, if their view is the one shown. */
export function remember(settings) {
  if (document.getElementById(settings.view).hidden) return;
  history.replaceState(null, "", `#${new URLSearchParams(settings)}`);
}
