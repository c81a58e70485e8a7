// A draft is all that the user has typed into one tool. It travels in storage, in links and in files.

/** The main text, and the other fields by their names. */
export type Draft = { text: string } & Record<string, string>;

/** The command's own limit on a rule file. */
const mostBytes = 4 << 20;

/** Browsers take longer addresses, but not all of them. */
const longestLink = 1 << 20;

export function isDraft(value: unknown): value is Draft {
  if (typeof value !== "object" || value === null) return false;
  return "text" in value && Object.values(value).every((field) => typeof field === "string");
}

/** Returns what follows the # in a link to a draft, unless it is too long for one. */
export async function toFragment(tool: string, draft: Draft): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(draft)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `${tool}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return json.size <= mostBytes && fragment.length <= longestLink ? fragment : undefined;
}

/** Undoes toFragment, or throws. */
export async function fromFragment(fragment: string): Promise<[tool: string, draft: Draft]> {
  const [tool = "", base64 = ""] = fragment.split("/");
  const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  let json = new Blob();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    json = new Blob([json, chunk.value]);
    if (json.size > mostBytes) throw new Error("the link unpacks to too much");
  }
  const draft: unknown = JSON.parse(await json.text());
  if (!isDraft(draft)) throw new Error("the link holds no draft");
  return [tool, draft];
}

/** Reads UTF-8, UTF-16 or GBK, as the command does, unless the file is too large. */
export async function fromFile(file: File): Promise<Draft | undefined> {
  if (file.size > mostBytes) return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return { text: new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes) };
  } catch {
    return { text: new TextDecoder(marked ?? "gbk").decode(bytes) };
  }
}
