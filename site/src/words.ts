// The page's own wording. Laws, stories and errors come from the command, in the same language.

import { recall, remember } from "./storage";

export type Locale = "en" | "zh";

const words = {
  title: ["dabiao: from a brute force to its law", "dabiao：从暴力到规律"],
  tagline: ["From a brute force to its law. It all runs in your browser.", "打表找规律，全部在你的浏览器里运行。"],
  otherLanguage: ["中文", "English"],
  tool: ["Tool", "工具"],
  solveTab: ["Solve a problem", "解一道题"],
  guessTab: ["Guess from a table", "从表猜规律"],
  examples: ["Examples", "示例"],
  choose: ["Examples and earlier texts…", "示例与之前的文本…"],
  earlier: ["Your earlier texts", "你之前的文本"],
  templates: ["New file", "新建文件"],
  problems: ["Problems", "题目"],
  games: ["Games", "博弈"],
  tables: ["Tables", "表"],
  open: ["Open a file", "打开文件"],
  share: ["Copy a link", "复制链接"],
  source: ["A brute force, or the rules of a game", "暴力程序，或博弈规则"],
  table: ["The table, just as your program printed it", "把程序打出的表原样贴在这里"],
  keys: ["Ctrl+Enter runs. Esc, then Tab, leaves the editor.", "Ctrl+Enter 运行；先按 Esc 再按 Tab 可离开编辑器。"],
  solve: ["Solve", "求解"],
  guess: ["Guess the law", "猜规律"],
  stop: ["Stop", "停止"],
  time: ["Time limit", "时间上限"],
  halfMinute: ["30 s", "30 秒"],
  minute: ["1 min", "1 分钟"],
  minutes: ["5 min", "5 分钟"],
  flags: ["Flags", "命令行参数"],
  sample: ["Sample input", "样例输入"],
  sampleForm: [
    "As the judge gives it. For a rule file, that is the count of cases and then each position.",
    "与评测输入的格式相同。规则文件的输入是数据组数，然后是每个局面。",
  ],
  ask: ["Run on the sample", "运行样例"],
  at: ["Far indexes, with ; between", "要求值的下标，用 ; 分隔"],
  reference: ["Built-ins", "内置函数"],
  result: ["Result", "结果"],
  solveWelcome: [
    "Write the slow program that reads a judge's input and prints its answer, in nearly Python, and press Solve. " +
      "You get its law, the evidence for that, and a solution to submit.",
    "用近似 Python 的语言写一个读入评测输入、输出答案的暴力程序，再按“求解”，即可得到规律、依据和可提交的代码。",
  ],
  guessWelcome: [
    "Paste what your own brute force printed. You get its law, values far beyond the table, and code.",
    "贴入你的暴力程序打出的表，即可得到规律、远处的值和代码。",
  ],
  loading: ["Loading the engine…", "正在加载引擎…"],
  notLoaded: ["The engine could not be loaded. Check the network, and try again.", "引擎加载失败。请检查网络后重试。"],
  working: ["Working…", "计算中…"],
  done: ["Done.", "完成。"],
  noLaw: ["No full answer was found.", "没有得到完整的答案。"],
  badInput: ["That did not run.", "未能运行。"],
  overdue: ["That ran far past its time limit, and was stopped.", "远远超过了时间上限，已停止。"],
  stopped: ["Stopped.", "已停止。"],
  outOfMemory: ["That needs more memory than a browser tab has.", "所需内存超出了浏览器标签页的上限。"],
  outOfStack: ["That nests too deeply for a browser.", "嵌套过深，浏览器无法运行。"],
  crashed: ["The engine failed, which is a bug in dabiao.", "引擎出错了，这是 dabiao 的缺陷。"],
  offline: ["Ready to work offline.", "已可离线使用。"],
  licences: ["Licences", "许可证"],
  linkCopied: ["The link is copied. It holds the text itself.", "链接已复制，文本就包含在链接里。"],
  linkTooLong: ["The text is too long for a link.", "文本太长，无法放进链接。"],
  linkOpened: ["This text came from a link. Nothing runs until you ask.", "这段文本来自链接，在你要求之前不会运行。"],
  linkBroken: ["This link is damaged or cut short, so your own text stays.", "链接已损坏或不完整，你的文本保持不变。"],
  fileTooLarge: ["A file may have at most 4 MB.", "文件不能超过 4 MB。"],
  notSaved: [
    "The browser would not store this text, so a reload will lose it.",
    "浏览器无法保存这段文本，刷新后会丢失。",
  ],
} satisfies Record<string, [english: string, chinese: string]>;

export type Word = keyof typeof words;

export let locale: Locale = String(recall("locale") ?? navigator.language).startsWith("zh") ? "zh" : "en";

export function translate([english, chinese]: readonly [string, string]): string {
  return locale === "zh" ? chinese : english;
}

export function say(word: Word): string {
  return translate(words[word]);
}

/** Gives an element a text that follows the language, or none. */
export function show(element: HTMLElement, word?: Word) {
  element.textContent = word ? say(word) : "";
  element.dataset.say = word ?? "";
}

const listeners: (() => void)[] = [];

/** Calls the function now, and whenever the language changes. */
export function inEachLocale(listener: () => void) {
  listeners.push(listener);
  listener();
}

export function switchLocale() {
  locale = locale === "zh" ? "en" : "zh";
  remember("locale", locale);
  for (const listener of listeners) listener();
}

/** Words each element that names its text in data-say, or its label in data-label. */
export function translatePage() {
  document.documentElement.lang = translate(["en", "zh-CN"]);
  for (const element of document.querySelectorAll<HTMLElement>("[data-say]")) {
    show(element, element.dataset.say as Word);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = say(element.dataset.label as Word);
  }
}
