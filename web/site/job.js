// Does a view's work, and shows its progress in a bar with a button to stop it.

import { $, fromTemplate, keepingFocus, setIdle, setText } from "./dom.js";
import { loadModule, Solver } from "./solvers.js";

/** A job that ends sooner than this never shows its progress, which would only flicker. */
const QUIET_MS = 400;
/** How long work waits for the next key, so that half a number is neither played nor refused. */
export const TYPING_MS = 250;

export class Job {
  #solver = new Solver();
  #module;
  #view;
  #bar;
  #work;
  /** Set while the job is running. */
  #controller;

  /**
   * `work` is called with `run(args, handlers)`, which runs one of the module's jobs and passes
   * each message to the handler of its kind, and with a signal that aborts if the work is unwanted.
   * It is called again after a stop, so it should do whatever the view's state still lacks.
   */
  constructor(view, work) {
    this.#view = view;
    this.#work = work;
    this.#bar = $(".job", view);
    this.#bar.append(fromTemplate("job"));
    $(".stop", this.#bar).onclick = () => this.#stop("Stopped.");
    $(".again", this.#bar).onclick = () => {
      this.#begin(0);
      this.#show("running");
    };
    addEventListener("keydown", ({ key }) => key === "Escape" && !view.hidden && this.#stop("Stopped."));
  }

  /** Starts the work afresh, after `delay` milliseconds. */
  start(delay = 0) {
    this.#show("hidden");
    this.#begin(delay);
  }

  progress(done, total) {
    $("progress", this.#bar).value = done / total;
  }

  async #begin(delay) {
    this.#controller?.abort();
    const { signal } = (this.#controller = new AbortController());
    $("progress", this.#bar).removeAttribute("value");
    this.#say("Working…");
    const timer = setTimeout(() => signal.aborted || this.#show("running"), delay + QUIET_MS);
    try {
      await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      await this.#work((args, handlers) => this.#run(args, handlers, signal), signal);
      signal.throwIfAborted();
      this.#controller = undefined;
      this.#show("hidden");
    } catch (error) {
      if (!signal.aborted) this.#stop(error.message);
    } finally {
      clearTimeout(timer);
    }
  }

  async #run(args, handlers, signal) {
    signal.throwIfAborted();
    if (!this.#module) this.#say("Loading the solvers…");
    this.#module ??= await loadModule();
    signal.throwIfAborted();
    this.#say("Working…");
    const all = { progress: ({ done, total }) => this.progress(done, total), ...handlers };
    await this.#solver.run(this.#module, args, (message) => all[message.kind](message), signal);
  }

  #stop(reason) {
    if (!this.#controller) return;
    this.#controller.abort();
    this.#controller = undefined;
    this.#show("stopped");
    this.#say(reason);
  }

  /** Stop keeps its place once it has been used, so that a second click starts nothing. */
  #show(phase) {
    const stop = $(".stop", this.#bar);
    keepingFocus(() => {
      this.#bar.hidden = phase === "hidden";
      $("progress", this.#bar).hidden = phase === "stopped";
      $(".again", this.#bar).hidden = phase !== "stopped";
      setIdle(stop, phase === "stopped");
    }, phase === "hidden" ? $(".outcome", this.#view) : stop);
  }

  #say(status) {
    setText($("span", this.#bar), status);
  }
}
