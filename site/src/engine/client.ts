// The page's side of the engine: fetches it once, and gives each command a fresh worker.

import { XzReadableStream } from "xz-decompress";
import { type Command, cacheFolder, deathBy, type Files, type Result } from "./protocol";

const megabyte = 1 << 20;

/** A phone ends a tab long before the command's own limit on memory is reached. */
const isSmallDevice = matchMedia("(pointer: coarse)").matches || (navigator.deviceMemory ?? Infinity) < 4;
const memory = (isSmallDevice ? 1024 : 3072) * megabyte;

/** The flags that suit solve and ask to one thread and to this device. */
export const deviceFlags = ["--jobs", "1", ...(isSmallDevice ? ["--memory", "384MB"] : [])];

async function download(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

export class Engine {
  /** The share of the download that has arrived. */
  downloaded = 0;
  isLoaded = false;
  #parts?: Promise<[WebAssembly.Module, string]>;
  #laws: Files = new Map();

  /** Gives the compiled command and the address of the worker's script. After a failure, it tries again. */
  load() {
    this.#parts ??= Promise.all([this.#compile(), this.#script()]).catch((error) => {
      this.#parts = undefined;
      throw error;
    });
    return this.#parts;
  }

  async #compile() {
    this.downloaded = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (bytes, output) => {
        this.downloaded += bytes.length / BUILD.engineBytes;
        output.enqueue(bytes);
      },
    });
    const packed = (await download("engine.xz")).body as ReadableStream<Uint8Array>;
    const bytes = await new Response(new XzReadableStream(packed.pipeThrough(counter))).arrayBuffer();
    const module = await WebAssembly.compile(bytes);
    this.isLoaded = true;
    return module;
  }

  /** The page holds a copy, so that a newer site cannot pair its script with this engine. */
  async #script() {
    return URL.createObjectURL(await (await download("worker.js")).blob());
  }

  /** Runs the command on those files, and on standard input if one is named "stdin". */
  async run(args: string[], texts: Record<string, string>, signal: AbortSignal): Promise<Result> {
    const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    const [module, script] = await Promise.race([this.load(), aborted]);
    const files = new Map(this.#laws);
    for (const [name, text] of Object.entries(texts)) files.set(name, new TextEncoder().encode(text));

    const worker = new Worker(script);
    const ended = new Promise<Result>((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve({ status: deathBy(message), stdout: "", stderr: message, files });
    });
    worker.postMessage({ module, command: { args, files, memory } satisfies Command });
    const result = await Promise.race([ended, aborted]).finally(() => worker.terminate());
    this.#laws = new Map([...result.files].filter(([path]) => path.startsWith(cacheFolder)));
    return result;
  }
}
