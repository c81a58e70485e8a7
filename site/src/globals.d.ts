/** What tools/build.js writes into the scripts. */
declare const BUILD: {
  engineBytes: number;
  examples: {
    name: string;
    group: "problems" | "games" | "templates";
    text: string;
    about: [string, string];
    locale?: "en" | "zh";
  }[];
};

/** The site's files, and a digest of them all. Only the service worker has it. */
declare const SITE: { files: string[]; digest: string };

/** Go's own loader, from the toolchain that built the engine. It defines the class Go. */
declare module "wasm_exec";

declare class Go {
  argv: string[];
  env: Record<string, string>;
  importObject: { gojs: { "runtime.resetMemoryDataView": (sp: number) => void } };
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Navigator {
  /** In GB. Not every browser tells. */
  deviceMemory?: number;
}
