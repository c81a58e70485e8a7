/**
 * Lets the link above each solution save it as a file.
 * @param {Document | ShadowRoot} root
 */
export function start(root) {
  for (const link of root.querySelectorAll("a[download]")) {
    const source = link.closest("details")?.querySelector("pre")?.textContent ?? "";
    link.setAttribute("href", URL.createObjectURL(new Blob([source], { type: "application/octet-stream" })));
  }
}
