// Shows the page that the command writes for --report. It holds the user's text, so it gets no origin of its own.

import { element } from "./dom";

/** A sandboxed frame cannot be measured from outside, so this script in it tells its height. */
const tellHeight = `<script>
new ResizeObserver(() => parent.postMessage(document.documentElement.offsetHeight, "*")).observe(document.documentElement);
</script>`;

/** The editor shows them already. */
const hideRules = "<style>section:has(> #rules) { display: none; }</style>";

addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find(({ contentWindow }) => contentWindow === source);
  if (frame && data > 0) frame.style.height = `${Number(data) + 1}px`;
});

export function reportFrame(page: string, title: string): HTMLIFrameElement {
  const frame = element("iframe", { title, allow: "clipboard-write *", srcdoc: page + hideRules + tellHeight });
  frame.sandbox.add("allow-scripts", "allow-downloads");
  return frame;
}
