// Shows the value under the pointer. A picture's own titles would do that only slowly, and never under a finger.

/** The space, in pixels, between a tip and the pointer, and between it and the edge of the window. */
const lift = 24;
const margin = 4;

/**
 * @param {number} wanted where a box would start
 * @param {number} room how much longer the window is than the box
 */
function withinWindow(wanted, room) {
  return `${Math.max(margin, Math.min(room - margin, wanted))}px`;
}

for (const title of document.querySelectorAll("svg title")) {
  title.parentElement?.setAttribute("data-tip", title.textContent ?? "");
  title.remove();
}
const tip = /** @type {HTMLElement} */ (document.querySelector("#tip"));
/** @param {Event} event */
const show = (event) => {
  const { target, clientX, clientY } = /** @type {PointerEvent} */ (event);
  tip.textContent = target instanceof Element ? target.getAttribute("data-tip") : "";
  tip.hidden = !tip.textContent;
  const { clientWidth, clientHeight } = document.documentElement;
  const above = clientY - lift - tip.offsetHeight;
  tip.style.left = withinWindow(clientX - tip.offsetWidth / 2, clientWidth - tip.offsetWidth);
  tip.style.top = withinWindow(above < margin ? clientY + lift : above, clientHeight - tip.offsetHeight);
};
document.addEventListener("pointermove", show);
document.addEventListener("pointerdown", show);
addEventListener(
  "scroll",
  () => {
    tip.hidden = true;
  },
  { capture: true },
);
