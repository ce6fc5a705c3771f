/** Go's runtime, from wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The events that cmd/demo sends. */
interface WindowEventMap {
  "scarp-ready": CustomEvent<[string, string][]>;
  "scarp-error": CustomEvent<string>;
}
