// What the page and the worker say to each other.

export type Files = Map<string, Uint8Array>;

export interface Command {
  args: string[];
  files: Files;
  /** The most bytes that the whole program may take. */
  memory: number;
}

/** Why a command came to no end of its own. */
export type Death = "outOfMemory" | "outOfStack" | "crashed";

export interface Result {
  /** The exit status. */
  status: number | Death;
  stdout: string;
  stderr: string;
  files: Files;
}

/** Where the command keeps the laws that it has found. */
export const cacheFolder = "/cache";

/** Tells from the words of Go or of the browser what ended a command. */
export function deathBy(cause: string): Death {
  if (/out of memory/i.test(cause)) return "outOfMemory";
  return /call stack|too much recursion|stack overflow/.test(cause) ? "outOfStack" : "crashed";
}
