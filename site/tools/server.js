import { join } from "node:path";
import { context } from "esbuild";

export const folder = join(import.meta.dirname, "../build");

/** Serves the built site on loopback. With no port, it takes the first free one from 8000. @param {number} [port] */
export async function serve(port) {
  const server = await context({});
  const listening = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { address: `http://127.0.0.1:${listening.port}/`, close: () => server.dispose() };
}
