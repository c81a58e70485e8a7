// Lets the reader copy each solution, or save it as a file.

/** How long a button says that it has copied, in milliseconds. */
const copiedTime = 2000;

/**
 * @param {Element} source
 * @returns {Promise<boolean>} whether its text is on the clipboard
 */
async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    return true;
  } catch {
    // Some browsers keep the clipboard from a file or a frame. If this fails too, the text is left selected.
    getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("button.copy")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (button.nextElementSibling && (await copy(button.nextElementSibling))) {
      button.textContent = button.getAttribute("data-copied");
      setTimeout(() => {
        button.textContent = label;
      }, copiedTime);
    }
  });
}

for (const link of document.querySelectorAll("a[download]")) {
  const source = link.closest("details")?.querySelector("pre")?.textContent ?? "";
  link.setAttribute("href", URL.createObjectURL(new Blob([source], { type: "application/octet-stream" })));
}
