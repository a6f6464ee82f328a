// Writes and reads links. A link is what follows the `#`, which a browser sends to no server.

/** What a sentence, a bracket or a quotation leaves on the end of a link. */
const TRAILING = /(?:[)\]}.,;:!?'"*>]|%(?:20|22|27|29|3E|5D))+$/i;
const MOST_CHARACTERS_QUOTED = 40;

export const writeLink = (view, settings) => `#${new URLSearchParams({ view, ...settings })}`;

/**
 * Reads a link to one of `views`, and undoes what mail and chat programs do to it.
 *
 * It gives the `view`, its `settings`, and the link's `parts` as pairs of a key and a value.
 */
export function readLink(hash, views) {
  let text = hash.slice(1);
  // With no `=` left, the link was escaped as a whole.
  if (!text.includes("=")) text = new URLSearchParams(`link=${text.replaceAll("&", "%26")}`).get("link");
  text = text.replace(/&(?:amp(?:;|%3B))+/gi, "&").replace(TRAILING, "");
  const parts = Array.from(new URLSearchParams(text), ([key, value]) => [key.toLowerCase(), value]);
  const { view: named, ...given } = Object.fromEntries(parts);

  const names = Object.keys(views);
  const view =
    names.find((name) => isSame(name, named)) ??
    names.find((name) => views[name].REQUIRED.some((key) => key in given)) ??
    names[0];
  return { view, settings: given, parts };
}

/**
 * A sentence for each way in which the settings that are `shown` are not what a link asked for.
 *
 * It compares the two, so no setting can be dropped or replaced unannounced, whatever the reason.
 */
export function faultsOf({ view, parts }, shown, required) {
  const used = new Map(Object.entries({ view, ...shown }));
  const unread = parts.filter(([key, value]) => !isSame(used.get(key), value));
  // A link may name just a tab. One with only some of a game's settings has probably been cut.
  const keys = parts.map(([key]) => key).filter((key) => key !== "view");
  const missing = keys.length ? required.filter((key) => !keys.includes(key)) : [];
  return [
    unread.length && `Could not read ${list(unread.map(quote), "conjunction")} in the link.`,
    missing.length && `The link has no ${list(missing.map((key) => quote([key])), "disjunction")}.`,
  ].filter(Boolean);
}

function isSame(used, given) {
  const plain = (value) => String(value).toLowerCase().replace(/^0+(?=\d)/, "");
  return used !== undefined && plain(used) === plain(given);
}

function quote([key, value]) {
  const part = value ? `${key}=${value}` : key;
  return `\`${part.slice(0, MOST_CHARACTERS_QUOTED)}${part.length > MOST_CHARACTERS_QUOTED ? "…" : ""}\``;
}

const list = (items, type) => new Intl.ListFormat("en-GB", { type }).format(items);
