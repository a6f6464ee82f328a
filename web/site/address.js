// Keeps the browser's address and history in step with the page.

// Safari throws after 100 changes to the history, in 10 s or in 30 s by version. So after a burst,
// changes wait their turn, and only the latest is made.
const BURST = 20;
const GAP_MS = 400;

export class Address {
  #linkOf;
  /** The view that the present entry of the history belongs to. */
  #entry;
  #timer;
  #nextChange = -Infinity;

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
    if (now < this.#nextChange) {
      this.#timer = setTimeout(() => this.show(view), this.#nextChange - now);
      return;
    }
    this.#nextChange = Math.max(this.#nextChange, now - BURST * GAP_MS) + GAP_MS;
    if (isCurrent) {
      this.#entry = view;
      history.pushState(null, "", this.#linkOf(view));
    } else {
      history.replaceState(null, "", this.#linkOf(this.#entry));
      if (view !== this.#entry) this.show(view);
    }
  }
}
