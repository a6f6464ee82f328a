// Keeps the browser's address and history in step with the page.

// Safari throws after 100 changes to the history, in 10 s or in 30 s by version. So after a burst,
// changes wait their turn, and only the latest is made. Part of the burst is kept for a change of
// view, so that Back finds its entry even just after Play or a held key.
const BURST = 20;
const BURST_WITHIN_VIEW = 10;
const GAP_MS = 400;

export class Address {
  #linkOf;
  /** The view that the present entry of the history belongs to. */
  #entry;
  #timer;
  /** When the changes so far would have ended, had each one waited for its gap. */
  #busyUntil = 0;

  /** `linkOf` gives the link to a view as it is now. */
  constructor(linkOf) {
    this.#linkOf = linkOf;
  }

  /** Takes note that the browser has moved to an entry of `view`. */
  arrive(view) {
    clearTimeout(this.#timer);
    this.#entry = view;
  }

  /** Makes the address that of `view`. A change of view gets an entry, for Back to return from. */
  show(view) {
    clearTimeout(this.#timer);
    const isCurrent = location.hash === this.#linkOf(this.#entry);
    if (isCurrent && view === this.#entry) return;

    const now = performance.now();
    const wait = this.#busyUntil - now - GAP_MS * (view === this.#entry ? BURST_WITHIN_VIEW : BURST);
    if (wait > 0) {
      this.#timer = setTimeout(() => this.show(view), wait);
      return;
    }
    this.#busyUntil = Math.max(this.#busyUntil, now) + GAP_MS;
    if (isCurrent) {
      this.#entry = view;
      history.pushState(null, "", this.#linkOf(view));
    } else {
      history.replaceState(null, "", this.#linkOf(this.#entry));
      if (view !== this.#entry) this.show(view);
    }
  }
}
