// Runs the modules that the command compiles from a game's rules. The other side is
// internal/rules/backend/wasm/browser_js.go.

type Call = (...words: bigint[]) => bigint;

/** What the command's own module exports. */
export interface GoExports {
  mem: WebAssembly.Memory;
  answer(machine: number, a: bigint, b: bigint, c: bigint, d: bigint, e: bigint): bigint;
}

const trapped = -1n;

/** Returns the functions that Go imports as "machines". Go's exports exist only after its imports. */
export function machines(go: () => GoExports): WebAssembly.ModuleImports {
  const modules = new Map<number, WebAssembly.Module>();
  const mains = new Map<number, Call>();
  let lastHandle = 0;
  let innermost = 0;
  let inGo = true;
  let abandoned = false;

  /** Keeps what `make` returns under a new handle, or gives 0 if the browser refuses to make it. */
  function keep<T>(kept: Map<number, T>, make: () => T): number {
    try {
      kept.set(++lastHandle, make());
      return lastHandle;
    } catch {
      return 0;
    }
  }

  function instantiate(code: number, machine: number): Call {
    const { mem: memory, answer } = go();
    const host = (a: bigint, b: bigint, c: bigint, d: bigint, e: bigint) => {
      inGo = true;
      const result = answer(machine, a, b, c, d, e);
      inGo = false;
      if (abandoned) throw new Error("the host gave no answer");
      return result;
    };
    const module = modules.get(code) as WebAssembly.Module;
    return new WebAssembly.Instance(module, { host: { host, memory, machine } }).exports.main as Call;
  }

  function run(handle: number, ...words: bigint[]): bigint {
    const outer = innermost;
    innermost = handle;
    inGo = false;
    try {
      return (mains.get(handle) as Call)(...words);
    } catch (error) {
      if (inGo) throw error; // it has torn through Go's own frames, so nothing can go on
      abandoned = false;
      return trapped;
    } finally {
      innermost = outer;
      inGo = true;
    }
  }

  return {
    compile: (address: number, length: number) =>
      keep(modules, () => new WebAssembly.Module(new Uint8Array(go().mem.buffer, address >>> 0, length))),
    instantiate: (code: number, machine: number) => keep(mains, () => instantiate(code, machine)),
    release: (handle: number) => modules.delete(handle) || mains.delete(handle),
    run,
    innermost: () => innermost,
    abandon: () => {
      abandoned = true;
    },
  };
}
