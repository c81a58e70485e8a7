// The second tool: dabiao guess.

import { Desk } from "./desk";
import { find } from "./dom";
import { Editor } from "./editor";
import type { Engine } from "./engine/client";
import type { Example } from "./menu";

const times = (count: number, text: (i: number) => string) => Array.from({ length: count }, (_, i) => text(i));
const lines = (count: number, line: (i: number) => string) => `${times(count, line).join("\n")}\n`;

const examples: [Example, ...Example[]] = [
  {
    name: "sg",
    group: "tables",
    about: ["Grundy values, each with its index", "带下标的 SG 值"],
    draft: { text: lines(30, (n) => `sg[${n}]=${[0, 1, 0, 1, 2, 3, 2][n % 7]}`) },
  },
  {
    name: "catalan",
    group: "tables",
    about: ["A row of counts, wanted modulo a prime", "一行计数，答案对质数取模"],
    draft: {
      text: "1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796, 58786, 208012, 742900, 2674440, 9694845\n",
      at: "1000; 1e6",
      flags: "--mod 998244353",
    },
  },
  {
    name: "grid",
    group: "tables",
    about: ["Wins and losses for two numbers", "两个数的胜负表"],
    draft: { text: lines(16, (a) => times(16, (b) => (a % 3 === b % 3 ? "P" : "N")).join(" ")) },
  },
];

export function guessDesk(engine: Engine): Desk {
  const desk = new Desk("guess", engine, { text: new Editor(find("#table")) }, examples);
  desk.find<HTMLInputElement>("[name=flags]").placeholder = "--start 1 --mod 1e9+7";
  const guess = desk.reporter();
  desk.find(".go").onclick = () => {
    const { text, at = "" } = desk.draft;
    const indexes = at.split(/[;；]/).map((index) => index.trim());
    const asked = indexes.filter(Boolean).map((index) => `--at=${index}`);
    // The report has it all. --json only keeps the story out of the notes.
    return guess(["guess", "table.txt", "--json", ...asked], { "table.txt": text });
  };
  return desk;
}
