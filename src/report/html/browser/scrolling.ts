// Where the page stands and where the focus is, as the reader follows links and changes the filter.
import { all, reveal } from './elements.js';

const toolbar = document.getElementById('toolbar') as HTMLElement;
const filterNote = document.getElementById('filter-note') as HTMLElement;

/** Tells the style sheet how much of the window the two bars cover, so that nothing scrolls to behind them. */
export function measureBars(): void {
  for (const bar of [toolbar, filterNote]) document.body.style.setProperty(`--${bar.id}`, `${bar.offsetHeight}px`);
}

export function watchBars(): void {
  measureBars();
  const observer = new ResizeObserver(measureBars);
  for (const bar of [toolbar, filterNote]) observer.observe(bar);
}

/** Opens a part of the report, brings it into view and gives it the focus, so that Tab goes on from there. */
export function goTo(place: HTMLElement): void {
  reveal(place);
  firstInView(place).scrollIntoView();
  focusOn(place);
}

/** Gives the focus to a part, or to its heading if it has one, without scrolling. */
export function focusOn(place: HTMLElement): void {
  const target = place.querySelector<HTMLElement>(':scope > summary, :scope > .heading h2') ?? place;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * What to put at the top of the window. The remedy of a finding's first cause stands above that cause, so the view
 * starts there, or at the finding's heading if that fits too.
 */
function firstInView(place: HTMLElement): HTMLElement {
  const finding = place.closest<HTMLElement>('.finding');
  const remedy = finding?.querySelector<HTMLElement>('.remedy');
  const isNextToAdvice = place === finding || place === finding?.querySelector('.cause:not([hidden])');
  if (!finding || !remedy || !isNextToAdvice || (place !== finding && place.querySelector('.to-fix'))) return place;
  const last = place === finding ? remedy : (place.firstElementChild as HTMLElement);
  const { scrollMarginTop, scrollMarginBottom } = getComputedStyle(finding);
  const room = innerHeight - parseFloat(scrollMarginTop) - parseFloat(scrollMarginBottom);
  return last.getBoundingClientRect().bottom - topOf(finding) <= room ? finding : remedy;
}

/** Makes a change that may grow or shrink any part of the page, and keeps what the reader was looking at in its place. */
export function holdStill(change: () => void): void {
  const edge = Math.max(0, toolbar.getBoundingClientRect().bottom);
  const middle = (edge + innerHeight) / 2;
  const scrolled = scrollY;
  // Above the first section are the totals and the answer to a search, which must be free to push the rest down.
  const isAtTop = (document.getElementById('totals')?.getBoundingClientRect().bottom ?? 0) > edge;
  const parts = all('section, .finding, [data-list]')
    .filter((part) => part.checkVisibility() && topOf(part) < middle && part.getBoundingClientRect().bottom > edge)
    .map((part) => ({ part, top: topOf(part) }));
  change();
  if (isAtTop) {
    scrollTo(scrollX, scrolled);
    return;
  }
  // The first part that begins in view, else the innermost of those that begin above it.
  const choices = [...parts.filter(({ top }) => top >= edge), ...parts.filter(({ top }) => top < edge).reverse()];
  const kept = choices.find(({ part }) => part.checkVisibility());
  if (!kept) return;
  // A part that has shrunk or gone would leave the reader in whatever follows it.
  const isPassed = kept.top + kept.part.offsetHeight <= edge;
  if (isPassed) kept.part.scrollIntoView();
  else scrollBy(0, topOf(kept.part) - kept.top);
}

function topOf(element: HTMLElement): number {
  return element.getBoundingClientRect().top;
}
