// The menu of a desk: its examples, and the user's own drafts that something has replaced.

import { element } from "./dom";
import { type Draft, isDraft } from "./draft";
import { recall, remember } from "./storage";
import { type Locale, locale, say, translate, type Word } from "./words";

export interface Example {
  name: string;
  group: Word;
  about: readonly [english: string, chinese: string];
  draft: Draft;
  /** The one language in which the menu has it, if not both. */
  locale?: Locale;
}

const mostEarlier = 20;

export class Menu {
  /** In the order of the entries, after the first, which is only a prompt. */
  #choices: Draft[] = [];

  /** The earlier drafts are stored under the key. */
  constructor(
    private readonly select: HTMLSelectElement,
    private readonly key: string,
    private readonly examples: Example[],
  ) {}

  get chosen(): Draft | undefined {
    return this.#choices[this.select.selectedIndex - 1];
  }

  /** Shows the first choice that passes the test, or else the prompt. */
  show(test: (choice: Draft) => boolean) {
    this.select.selectedIndex = this.#choices.findIndex(test) + 1;
  }

  has(test: (choice: Draft) => boolean): boolean {
    return this.#choices.some(test);
  }

  /** Reports whether the draft could be stored. Where storage is short, the oldest make way. */
  keep(draft: Draft): boolean {
    const drafts = [draft, ...this.#earlier()].slice(0, mostEarlier);
    while (drafts.length > 0 && !remember(this.key, drafts)) drafts.pop();
    this.list();
    return drafts.length > 0;
  }

  list() {
    const earlier = this.#earlier().map((draft) => ({ group: "earlier" as Word, draft, label: firstLine(draft.text) }));
    const examples = this.examples
      .filter((example) => (example.locale ?? locale) === locale)
      .map((example) => ({ ...example, label: `${example.name}: ${translate(example.about)}` }));
    const groups = [...Map.groupBy([...earlier, ...examples], ({ group }) => group)];
    this.#choices = groups.flatMap(([, choices]) => choices.map(({ draft }) => draft));
    this.select.replaceChildren(
      new Option(say("choose")),
      ...groups.map(([group, choices]) =>
        element("optgroup", { label: say(group) }, ...choices.map(({ label }) => new Option(label))),
      ),
    );
  }

  #earlier(): Draft[] {
    const drafts = recall(this.key);
    return Array.isArray(drafts) ? drafts.filter(isDraft) : [];
  }
}

function firstLine(text: string): string {
  return text.trimStart().slice(0, 80).replace(/\n.*/s, "").replaceAll('"""', "");
}
