// Runs the dabiao command once, on files in memory. It takes the thread until it ends.

import "wasm_exec";
import { fileSystem } from "./files";
import { type GoExports, machines } from "./machines";
import { type Command, cacheFolder, deathBy, type Result } from "./protocol";

/** The beginning and the end of what a stream was given. An error comes last, after whatever the rules print. */
class Transcript {
  #decoder = new TextDecoder();
  #head = "";
  #tail = "";
  #isCut = false;

  constructor(private readonly most: number) {}

  add(bytes: Uint8Array) {
    const text = this.#decoder.decode(bytes, { stream: true });
    const room = this.most - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail += text.slice(room);
    if (this.#tail.length > 2 * this.most) {
      this.#tail = this.#tail.slice(-this.most);
      this.#isCut = true;
    }
  }

  toString() {
    return this.#head + (this.#isCut ? "\n[…]\n" : "") + this.#tail;
  }
}

export async function runCommand(module: WebAssembly.Module, { args, files, memory }: Command): Promise<Result> {
  const [stdout, stderr] = [new Transcript(200_000), new Transcript(4000)];
  files.set("dabiao", new Uint8Array()); // the cache of laws asks for the program's size and age
  const fs = fileSystem(files, (descriptor, bytes) => (descriptor === 1 ? stdout : stderr).add(bytes));
  Object.assign(globalThis, { fs });

  const go = new Go();
  go.argv = ["dabiao", ...args];
  go.env = { XDG_CACHE_HOME: cacheFolder, GOMEMLIMIT: String(Math.floor(0.7 * memory)), GOGC: "200" };
  const exports = () => instance.exports as unknown as GoExports;
  const afterGrowth = go.importObject.gojs["runtime.resetMemoryDataView"];
  go.importObject.gojs["runtime.resetMemoryDataView"] = (sp) => {
    // The new pages are not yet touched. Once they are, the system might end the whole tab.
    if (exports().mem.buffer.byteLength > memory) throw new Error("out of memory");
    afterGrowth(sp);
  };
  const instance = await WebAssembly.instantiate(module, { ...go.importObject, machines: machines(exports) });

  let status: Result["status"] = "crashed";
  go.exit = (code) => {
    const fatal = /^(?:fatal error|panic): .*/m.exec(String(stderr));
    status = fatal && code === 2 ? deathBy(fatal[0]) : code;
  };
  try {
    await go.run(instance);
  } catch (error) {
    status = deathBy(String(error));
    if (status === "crashed") stderr.add(new TextEncoder().encode(String(error)));
  }
  return { status, stdout: String(stdout), stderr: String(stderr), files };
}
