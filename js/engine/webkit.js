// Pyodide calls C functions through a small wasm-gc module, which crashes the tab in some releases of WebKit
// (pyodide issues 5428 and 5670). If that module does not compile, Pyodide takes a slower, safe path.

// The module is known by the one function that it exports.
const EXPORT = "trampoline_call";
const LARGEST = 4096;

/** Every browser on an iPhone or iPad is WebKit, and an iPad calls itself a Mac. @param {string} agent */
export const isWebKit = (agent) => /AppleWebKit/.test(agent) && (/iPhone|iPad|iPod/.test(agent) || !/Chrom(e|ium)\//.test(agent));

export function avoidWasmGc() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (bytes.byteLength < LARGEST && new TextDecoder().decode(bytes).includes(EXPORT)) {
        throw new WebAssembly.CompileError("wasm-gc is switched off");
      }
      return new Module(bytes);
    },
  });
}
