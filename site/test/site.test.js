// Uses the built site as a person would. The tests share one tab, and run in order.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync, gzipSync } from "node:zlib";
import { choose, ending, launch, ready, report } from "../tools/browser.js";
import { folder, serve } from "../tools/server.js";

const scratch = mkdtempSync(join(tmpdir(), "dabiao-"));
const [server, browser] = await Promise.all([serve(0), launch()]);
const user = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: scratch } });
const page = await user.newPage();
page.setDefaultTimeout(120_000);

/** @type {string[]} */
const errors = [];
page.on("pageerror", (error) => errors.push(String(error)));
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(async () => {
  await Promise.all([browser.close(), server.close()]);
  rmSync(scratch, { recursive: true });
});

await page.setViewport({ width: 1280, height: 800 });
await page.goto(server.address);
await ready(page);

const markup = "</script></pre><img src=x onerror=alert(1)> & 石子";
const numbers = 'position = numbers("n", max = 1e9)\n';

/** @param {string} selector @param {import("puppeteer-core").Page | import("puppeteer-core").Frame} within */
const textOf = (selector, within = page) => within.$eval(selector, (element) => element.textContent);

/** @param {string} editor @param {string} text */
async function write(editor, text) {
  await page.focus(`${editor} .cm-content`);
  await withControl("a");
  await page.keyboard.type(text);
}

/** @param {import("puppeteer-core").KeyInput} key */
async function withControl(key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/** @param {string} button */
async function press(button) {
  await page.click(button);
  return ending(page, button);
}

/** Follows a link to a draft in the tab that is open. @param {object} draft */
async function follow(draft) {
  await page.$eval("#solve .notice", (notice) => notice.removeAttribute("data-say"));
  const fragment = `solve/${deflateSync(JSON.stringify(draft)).toString("base64url")}`;
  await page.evaluate((fragment) => location.assign(`#${fragment}`), fragment);
  await page.waitForSelector("#solve .notice[data-say^=link]");
}

test("the whole download is under 7 MB compressed", () => {
  const bytes = readdirSync(folder).reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
  assert.ok(bytes < 7e6, `${bytes} bytes`);
});

test("the reference has every built-in of the manual's tables", async () => {
  const listed = await page.$$eval("#builtins dt", (calls) => calls.map((call) => call.textContent.split("(")[0]));
  const manual = ["problems.md", "rules.md"].map((name) => readFileSync(join(folder, "../../docs", name), "utf8"));
  const firstCells =
    manual
      .join("")
      .replace(/## Coming from Python.*/s, "")
      .match(/^\| [^|]*/gm) ?? [];
  const names = [...firstCells.join("").matchAll(/`(\w+)\(/g)].map(([, name]) => name);
  assert.ok(names.length > 30);
  assert.deepEqual(
    names.filter((name) => !listed.includes(name)),
    [],
  );
});

test("a problem is solved, run far beyond its brute force, and downloaded", async () => {
  await choose(page, "solve", "no_two_ones:");
  assert.equal(await press("#solve .go"), "done");
  const frame = await report(page, "solve");
  assert.match(await textOf(".verdict", frame), /checked|proved/);

  await write("#sample", "90");
  await withControl("Enter");
  assert.equal(await ending(page, ".ask"), "done");
  assert.equal(await textOf("output"), `${7540113804746346429n % 1000000007n}\n`); // the 92nd Fibonacci number

  await frame.focus("a[download]");
  await page.keyboard.press("Enter");
  const saved = join(scratch, "main.cpp");
  for (let wait = 0; wait < 300 && !(existsSync(saved) && statSync(saved).size); wait++) await sleep(100);
  assert.equal(readFileSync(saved, "utf8"), await textOf("#solutions pre", frame));
});

test("a game is compiled, proved, drawn and played, in Chinese on a phone", async () => {
  await page.setViewport({ width: 390, height: 800 });
  await page.click("#language");
  await choose(page, "solve", "bash:");
  await page.type("#solve [name=flags]", "--set k=6");
  assert.equal(await press("#solve .go"), "done");
  assert.equal(await textOf("#solve .notes"), "");
  const frame = await report(page, "solve");
  assert.match(await textOf(".verdict.proved", frame), /规律.*n % 7/s);
  assert.ok(await frame.$(".picture svg"));
  await frame.locator("#moves .winning").click();
  await frame.waitForSelector("#history li");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.equal(await textOf("#solve .go"), "求解");

  await follow({ text: `${numbers}def moves(n):\n    return [n ** 2]\n` });
  assert.equal(await press("#solve .go"), "badInput");
  assert.match(await textOf("#solve .notes"), /\p{Script=Han}/u);
  assert.equal(await textOf("#source .cm-line:has(.cm-lintRange-error)"), "    return [n ** 2]");
  await page.click("#language");
  await page.setViewport({ width: 1280, height: 800 });
});

test("a table gives its law, far values and code, by keyboard", async () => {
  await page.focus("nav :checked");
  await page.keyboard.press("ArrowRight");
  await write("#table", Array.from({ length: 20 }, (_, n) => n * n).join(" "));
  await withControl("Enter");
  assert.equal(await ending(page, "#guess .go"), "done");
  const frame = await report(page, "guess");
  assert.match(await textOf(".verdict", frame), /At 1000: 1000000\D.*At 1e18: 10{36}\D/s);
  assert.match(await textOf("#solutions pre", frame), /value\(/);
  await page.click("nav label");
});

test("a mistake is marked at its line", async () => {
  await follow({ text: `${numbers}def moves(n):\n    return [m - 1]\n` });
  assert.equal(await press("#solve .go"), "badInput");
  assert.match(await textOf("#solve .notes"), /^main.star:3/);
  assert.equal(await textOf("#source .cm-line:has(.cm-lintRange-error)"), "    return [m - 1]");
});

test("an endless file can be stopped, and ends by itself at its time limit", async () => {
  const text = "n = read_int(1, 9)\nwhile n:\n    pass\nprint(n)\n";
  await follow({ text });
  await page.click("#solve .go");
  await page.click("#solve .stop");
  assert.equal(await ending(page, "#solve .go"), "stopped");
  await follow({ text, flags: "--time 500ms", sample: "1" });
  assert.equal(await press(".ask"), "noLaw");
});

test("deep calls work, and endless ones or huge lists end with a message", async () => {
  const deep = "def f(n):\n    return 0 if n == 0 else 1 + f(n - 1)\n";
  await follow({ text: `n = read_int(1, 1e5)\n${deep}print(f(n))\n`, sample: "100000" });
  assert.equal(await press(".ask"), "done");
  assert.equal(await textOf("output"), "100000\n");

  await follow({ text: `${numbers}${deep}def moves(n):\n    return [f(-1)]\n`, sample: "1 1" });
  await press(".ask");
  assert.match(await textOf(".ask ~ .notes"), /calls nest past the limit/);

  const huge = `${numbers}xs = list(range(210000000))\ndef moves(n):\n    return []\n`;
  await follow({ text: huge });
  await press("#solve .go");
  assert.match(await textOf("#solve .notes"), /main.star:2.*memory/);
  await follow({ text: huge, flags: "--memory 64GB --steps 1e12" });
  assert.equal(await press("#solve .go"), "outOfMemory");
});

test("a link carries the text, which stays text and does not run", async () => {
  await follow({ text: `"""${markup}"""\n${numbers}def moves(n):\n    return [n - 1] if n else []\n` });
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (link) => sessionStorage.setItem("clipboard", link);
  });
  await page.click("#solve .share");
  await page.waitForSelector("#solve .notice[data-say=linkCopied]");

  const other = await (await browser.createBrowserContext()).newPage();
  await other.goto(await page.evaluate(() => sessionStorage.clipboard));
  await other.waitForSelector("#solve .notice[data-say=linkOpened]");
  assert.equal(await textOf("#source .cm-line", other), `"""${markup}"""`);
  assert.equal(await textOf("#solve .status", other), "");
  await other.close();

  assert.equal(await press("#solve .go"), "done");
  const frame = await report(page, "solve");
  assert.equal(await textOf(".doc", frame), markup);
  assert.equal(await frame.$("img"), null);

  await follow({ text: "#".repeat(5e6) });
  assert.match(await textOf("#solve .notice"), /damaged/);
  assert.equal(await textOf("#source .cm-line"), `"""${markup}"""`);
});

test("a file in GBK opens, and the text that it replaced stays in the menu", async () => {
  await write("#source", "# mine");
  const path = join(scratch, "gbk.star");
  writeFileSync(path, Buffer.from("2320caafd7d3", "hex"));
  await (await page.$("input[type=file]"))?.uploadFile(path);
  await page.waitForFunction(() => document.querySelector("#source .cm-line")?.textContent === "# 石子");
  await choose(page, "solve", "# mine");
  assert.equal(await textOf("#source .cm-content"), "# mine");
});

test("with the server gone, a reload keeps the text and still solves", async () => {
  await write("#source", "subtract:1,2");
  await server.close();
  await page.reload();
  assert.equal(await textOf("#source .cm-content"), "subtract:1,2");
  assert.equal(await press("#solve .go"), "done");
  assert.match(await textOf(".verdict", await report(page, "solve")), /n % 3/);
});
