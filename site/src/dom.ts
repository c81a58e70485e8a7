/** Returns the element that the page is known to have. */
export function find<E extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): E {
  const found = within.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Makes an element. Strings among its children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Puts a copy of a template into each element that names one. */
export function fillTemplates() {
  for (const place of document.querySelectorAll<HTMLElement>("[data-template]")) {
    place.append(find<HTMLTemplateElement>(`template#${place.dataset.template}`).content.cloneNode(true));
  }
}
