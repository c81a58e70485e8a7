// The second tool: dabiao guess.

import { Desk, type Example } from "./desk";
import { find } from "./dom";
import { Editor } from "./editor";
import type { Engine } from "./engine/client";

const count = (n: number) => [...Array(n).keys()];

const examples: [Example, ...Example[]] = [
  {
    name: "sg",
    group: "tables",
    about: ["Grundy values, each with its index", "带下标的 SG 值"],
    draft: {
      text: count(30)
        .map((n) => `sg[${n}]=${[0, 1, 0, 1, 2, 3, 2][n % 7]}\n`)
        .join(""),
    },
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
    draft: {
      text: count(16)
        .map(
          (a) =>
            `${count(16)
              .map((b) => (a % 3 === b % 3 ? "P" : "N"))
              .join(" ")}\n`,
        )
        .join(""),
    },
  },
];

export function guessDesk(engine: Engine): Desk {
  const desk = new Desk("guess", engine, { text: new Editor(find("#table")) }, examples);
  const guess = desk.reporter();
  desk.find(".go").onclick = () => {
    const { text, at = "" } = desk.draft;
    const indexes = at.split(/[;；]/).filter((index) => index.trim());
    // The report has it all. --json only keeps the story out of the notes.
    return guess(["guess", "table.txt", "--json", ...indexes.map((index) => `--at=${index.trim()}`)], {
      "table.txt": text,
    });
  };
  return desk;
}
