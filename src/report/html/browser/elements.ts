export function all<Found extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** Opens an element and what it is folded into, up to `last`. */
export function reveal(element: HTMLElement, last?: HTMLElement): void {
  for (let around: HTMLElement | null = element; around; around = around === last ? null : around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
}
