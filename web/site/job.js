// Runs one of the module's jobs in a worker, and shows its progress with a button to stop it.

import { $, fromTemplate } from "./dom.js";

/** A job that ends sooner than this never shows its progress, which would only flicker. */
const QUIET_MS = 400;

let module;

export async function loadModule() {
  const response = await fetch("solvers.wasm");
  if (!response.ok) throw new Error(`solvers.wasm: status ${response.status}`);
  module = await WebAssembly.compile(await response.arrayBuffer());
}

export class Job {
  #worker;
  #isRunning = false;
  #timer;
  #again;
  #handlers;
  #panel;

  /** The progress shows in `panel`. */
  constructor(panel) {
    this.#panel = panel;
    panel.append(fromTemplate("job"));
    panel.hidden = true;
    $("button", panel).onclick = () => (this.#isRunning ? this.#stop("Stopped.") : this.#again());
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#isRunning && panel.offsetParent) this.#stop("Stopped.");
    });
  }

  /**
   * Starts a job in place of any that is running. Each message goes to the handler of its kind.
   * There may also be handlers for when the job has `started`, is `slow`, and has been `stopped`.
   */
  start(args, handlers) {
    this.#end(this.#isRunning);
    this.#isRunning = true;
    this.#handlers = handlers;
    this.#again = () => this.start(args, handlers);
    this.#panel.dataset.state = "running";
    this.#show("Working…", "Stop");
    $("progress", this.#panel).removeAttribute("value");
    this.#timer = setTimeout(() => {
      this.#panel.hidden = false;
      handlers.slow?.();
    }, QUIET_MS);

    this.#worker ??= new Worker("worker.js");
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#stop("The browser could not start a worker.");
    handlers.started?.();
    this.#worker.postMessage({ module, args });
  }

  /** Forgets the job, whether or not it has ended. */
  cancel() {
    this.#end(this.#isRunning);
    this.#panel.dataset.state = "done";
    this.#panel.hidden = true;
  }

  progress(done, total) {
    $("progress", this.#panel).value = done / total;
  }

  #receive(message) {
    if (message.kind === "progress") this.progress(message.done, message.total);
    if (message.kind === "failed") this.#stop(`The solver failed (${message.cause}).`);
    if (message.kind === "done") {
      this.#isRunning = false;
      this.cancel();
    }
    this.#handlers[message.kind]?.(message);
  }

  #stop(reason) {
    this.#end(true);
    this.#panel.dataset.state = "stopped";
    this.#panel.hidden = false;
    this.#show(reason, "Run again");
    this.#handlers.stopped?.();
  }

  /** Nothing can interrupt the module, so a busy worker is thrown away. An idle one is kept. */
  #end(isBusy) {
    clearTimeout(this.#timer);
    this.#isRunning = false;
    if (!isBusy) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }

  #show(status, action) {
    $("span", this.#panel).textContent = status;
    $("button", this.#panel).textContent = action;
  }
}
