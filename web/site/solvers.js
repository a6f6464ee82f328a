// Downloads the WebAssembly module, and runs it in a worker. Its errors are worded for the visitor.

const NOT_DOWNLOADED = "The solvers did not arrive. Check your connection.";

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

async function compile(bytes) {
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(
      error.name === "CompileError"
        ? "The solvers arrived cut short or damaged."
        : `This browser does not let the page run WebAssembly (${error}).`,
    );
  }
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
