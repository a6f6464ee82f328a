// Runs the module's jobs away from the page. src/host.rs is the other side of these calls.

let exports;

const bytesAt = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0);

const imports = {
  worker: {
    now: () => performance.now(),
    post(start, length) {
      postMessage(JSON.parse(new TextDecoder().decode(bytesAt(start, length))));
    },
  },
};

onmessage = async ({ data: { module, args } }) => {
  try {
    exports ??= (await WebAssembly.instantiate(module, imports)).exports;
    for (const argument of args) {
      const bytes = new Uint8Array(typeof argument === "string" ? new TextEncoder().encode(argument) : argument);
      bytesAt(exports.add_argument(bytes.length), bytes.length).set(bytes);
    }
    exports.run_job();
    postMessage({ kind: "done" });
  } catch (error) {
    postMessage({ kind: "failed", cause: String(error) });
  }
};
