// Downloads the WebAssembly module, and runs it in a worker. Its errors are worded for the visitor.

const NOT_DOWNLOADED = "The solvers did not arrive. Check your connection.";
/** The smallest module that needs vector instructions: one function type, which returns a `v128`. */
const NEEDS_VECTORS = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

/** The compiled module, which every worker shares. A download that failed is tried again. */
let loading;

export function loadModule() {
  loading ??= download().then(compile).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function download() {
  const lost = () => Promise.reject(new Error(NOT_DOWNLOADED));
  const response = await fetch("solvers.wasm").catch(lost);
  if (!response.ok) throw new Error(`The server answered ${response.status} for solvers.wasm.`);
  return response.arrayBuffer().catch(lost);
}

/** A browser gives the same error for what it lacks and for a damaged file, so it is tried first. */
async function compile(bytes) {
  try {
    await WebAssembly.compile(NEEDS_VECTORS);
  } catch {
    throw new Error("The solvers need WebAssembly with vector instructions, which this browser lacks or has turned off.");
  }
  return WebAssembly.compile(bytes).catch(() => Promise.reject(new Error("The solvers arrived cut short or damaged.")));
}

export class Solver {
  #worker;

  /** Runs one of the module's jobs. Nothing can interrupt it, so `signal` throws its worker away. */
  run(module, args, onMessage, signal) {
    const worker = (this.#worker ??= new Worker("worker.js"));
    return new Promise((resolve, reject) => {
      const discard = (error) => {
        signal.onabort = worker.onmessage = worker.onerror = null;
        worker.terminate();
        this.#worker = undefined;
        reject(error);
      };
      signal.onabort = () => discard(signal.reason);
      // The worker catches its own errors, so this one means that its script is missing.
      worker.onerror = () => discard(new Error(NOT_DOWNLOADED));
      worker.onmessage = ({ data }) => {
        if (data.kind === "failed") return discard(new Error(`The solver failed (${data.cause}).`));
        if (data.kind !== "done") return onMessage(data);
        signal.onabort = null;
        resolve();
      };
      worker.postMessage({ module, args });
    });
  }
}
