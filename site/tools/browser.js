// Drives the built site in a real browser: Chromium, or the one that BROWSER names, such as firefox-esr.

import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */

export function launch() {
  const name = process.env.BROWSER ?? "chromium";
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on PATH; BROWSER can name another`);
  if (name.includes("firefox")) return puppeteer.launch({ executablePath, browser: "firefox" });
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({ executablePath, args: ["--disable-component-update", "--disable-quic", ...asRoot] });
}

/** Waits until the site has loaded its engine and stored itself. @param {Page} page */
export async function ready(page) {
  await page.waitForSelector("#offline[data-say=offline]", { timeout: 120_000 });
}

/** Chooses the first entry of a tool's menu that begins so. @param {Page} page @param {string} tool @param {string} start */
export async function choose(page, tool, start) {
  const entries = await page.$$eval(`#${tool} .examples option`, (options) => options.map(({ value }) => value));
  await page.select(`#${tool} .examples`, entries.find((entry) => entry.startsWith(start)) ?? "");
}

/** Waits for the command of a button to end, and returns the name of its ending. @param {Page} page @param {string} button */
export async function ending(page, button) {
  const selector = `${button} ~ .status:not([data-say=""], [data-say=working], [data-say=loading])`;
  const status = await page.waitForSelector(selector, { timeout: 180_000 });
  return status?.evaluate((element) => element.getAttribute("data-say"));
}

/** Returns the frame of a tool's report. @param {Page} page @param {string} tool */
export async function report(page, tool) {
  const frame = await (await page.waitForSelector(`#${tool} iframe`))?.contentFrame();
  if (!frame) throw new Error("there is no report");
  await frame.waitForSelector(".verdict");
  return frame;
}
