// A worker runs one command, and is then thrown away with its memory.

import { runCommand } from "./command";
import type { Command } from "./protocol";

self.onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; command: Command }>) =>
  runCommand(data.module, data.command).then((result) => postMessage(result), reportError);
