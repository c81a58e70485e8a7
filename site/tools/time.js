// Times each bundled example on the built site, or those that are named: node tools/time.js [NAME...].

import { choose, ending, launch, ready, report } from "./browser.js";
import { serve } from "./server.js";

const goal = 15; // seconds

const [server, browser] = await Promise.all([serve(0), launch()]);
const page = await browser.newPage();
await page.goto(server.address);
await ready(page);

const bundled = await page.$$eval("#solve optgroup:not(:last-child) option", (options) =>
  options.map(({ value }) => value.replace(/:.*/, "")),
);
const names = process.argv.length > 2 ? process.argv.slice(2) : bundled;
let quick = 0;
for (const name of names) {
  await choose(page, "solve", `${name}:`);
  const began = performance.now();
  await page.click("#solve .go");
  const end = await ending(page, "#solve .go");
  const seconds = (performance.now() - began) / 1000;
  const hasReport = await page.$("#solve iframe");
  const grade = hasReport ? await (await report(page, "solve")).$eval(".verdict", (v) => v.classList[1]) : end;
  if (end === "done" && seconds <= goal) quick++;
  console.log(`${name.padEnd(20)}${seconds.toFixed(1).padStart(6)} s  ${grade}`);
}
console.log(`${quick} of ${names.length} solved within ${goal} s in ${await browser.version()}`);
await Promise.all([browser.close(), server.close()]);
