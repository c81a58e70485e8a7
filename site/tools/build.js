// Builds the site in site/build.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const site = dirname(import.meta.dirname);
const repository = dirname(site);
const scratch = join(site, ".cache");
const enginePath = join(scratch, "engine.wasm");
const folder = join(site, "build");

/** @param {string[]} args */
function go(...args) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm", GOGC: "400" };
  return execFileSync("go", args, { cwd: repository, env, encoding: "utf8" }).trim();
}

/** @param {Uint8Array[]} contents */
function digestOf(...contents) {
  return contents.reduce((hash, bytes) => hash.update(bytes), createHash("sha256")).digest("hex");
}

/** Packs the engine a third smaller than a host's gzip would. That takes a while, so the result is kept. */
function packedEngine() {
  const [stamp, digest] = [`${enginePath}.sha256`, digestOf(readFileSync(enginePath))];
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
    execFileSync("xz", ["--keep", "--force", "--threads=0", "--check=crc32", "--lzma2=pb=0", enginePath]);
    writeFileSync(stamp, digest);
  }
  return readFileSync(`${enginePath}.xz`);
}

/** @param {Record<string, string>} entryPoints @param {import("esbuild").BuildOptions} options */
function bundle(entryPoints, options = {}) {
  const alias = { wasm_exec: join(goRoot, "lib/wasm/wasm_exec.js") };
  const common = { absWorkingDir: site, outdir: folder, bundle: true, minify: true, target: "es2022", alias };
  return build({ ...common, entryPoints, ...options, metafile: true });
}

/** Returns a function that runs the engine here, in Node. */
async function loadEngine() {
  const options = { outdir: scratch, outExtension: { ".js": ".mjs" } };
  await bundle({ command: "src/engine/command.ts" }, { ...options, format: "esm" });
  /** @type {typeof import("../src/engine/command")} */
  const { runCommand } = await import(pathToFileURL(join(scratch, "command.mjs")).href);
  const module = await WebAssembly.compile(readFileSync(enginePath));
  return async (/** @type {string[]} */ ...args) => {
    const result = await runCommand(module, { args, files: new Map(), memory: 1e9 });
    if (result.status !== 0) throw new Error(`dabiao ${args.join(" ")}: ${result.status} ${result.stderr}`);
    return result;
  };
}

/** Returns the bundled examples, with what each is about in both languages. */
async function examples() {
  /** @param {string} locale */
  const listing = async (locale) => [
    ...(await dabiao("examples", "--locale", locale)).stdout.matchAll(/^(\w+) +(.*)/gm),
  ];
  const [english, chinese] = [await listing("en"), await listing("zh")];
  return english.map(([, name, about], i) => {
    const isGame = existsSync(join(repository, "examples", `${name}.star`));
    const text = readFileSync(join(repository, "examples", isGame ? "" : "problems", `${name}.star`), "utf8");
    return { name, group: isGame ? "games" : "problems", about: [about, chinese[i]?.[2]], text };
  });
}

/** Returns the files that dabiao new writes in each language. */
async function templates() {
  const shapes = {
    problem: ["a brute force that reads a judge's input", "读入评测输入的暴力程序"],
    numbers: ["a game of a few integers", "几个整数的博弈"],
    piles: ["a game of piles", "多堆石子的博弈"],
    row: ["a game on a row of coins", "一排硬币的博弈"],
    grid: ["a game on a grid", "棋盘上的博弈"],
  };
  const all = [];
  for (const locale of ["en", "zh"]) {
    for (const [name, about] of Object.entries(shapes)) {
      const { files } = await dabiao("new", name, "--shape", name, "--locale", locale);
      all.push({ name, group: "templates", about, text: new TextDecoder().decode(files.get(`${name}.star`)), locale });
    }
  }
  return all;
}

/** The licences of what is linked and bundled ask to be passed on. @param {string[]} bundled the paths of the scripts */
function licences(bundled) {
  const modules = go(
    "list",
    "-deps",
    "-f",
    "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}",
    "./site/engine",
  );
  const folders = new Map([["Go", goRoot]]);
  for (const [, name = "", path = ""] of modules.matchAll(/^(\S+) (.*)/gm)) folders.set(name, path);
  for (const [path, name = ""] of bundled.join("\n").matchAll(/node_modules\/((?:@[^/]+\/)?[^/]+)/g)) {
    folders.set(name, join(site, path));
  }
  const texts = [...folders].map(([name, path]) => {
    const file = readdirSync(path).find((file) => /^licen[cs]e/i.test(file));
    const stated = () => JSON.parse(readFileSync(join(path, "package.json"), "utf8")).license;
    return `== ${name}\n\n${file ? readFileSync(join(path, file), "utf8") : `Licence: ${stated()}\n`}`;
  });
  return texts.join("\n");
}

const goRoot = go("env", "GOROOT");
mkdirSync(folder, { recursive: true });
go("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", enginePath, "./site/engine");
const download = packedEngine();
writeFileSync(join(folder, "engine.xz"), download);

const dabiao = await loadEngine();
const BUILD = JSON.stringify({
  engineBytes: download.length,
  examples: [...(await examples()), ...(await templates())],
});
const { metafile } = await bundle(
  { main: "src/main.ts", worker: "src/engine/worker.ts", page: "src/page.css" },
  { define: { BUILD } },
);
copyFileSync(join(site, "src/index.html"), join(folder, "index.html"));
writeFileSync(join(folder, "licences.txt"), licences(Object.keys(metafile.inputs)));

const files = ["main.js", "worker.js", "page.css", "engine.xz", "licences.txt"];
const digest = digestOf(...["index.html", ...files].map((file) => readFileSync(join(folder, file))));
await bundle(
  { service: "src/offline/service.ts" },
  { define: { SITE: JSON.stringify({ files: ["./", ...files], digest }) } },
);
