/** Runs in the reader's browser. It only shows and hides what is on the page, and never builds markup. */
export const SCRIPT = `
const form = document.getElementById('filters');
const findings = [...document.querySelectorAll('.finding')];

function filter() {
  const words = form.query.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const matches = (element) => words.every((word) => element.textContent.toLowerCase().includes(word));
  const isIn = (finding, name) =>
    !form[name]?.value || [...finding.querySelectorAll('data.' + name)].some((key) => key.value === form[name].value);
  for (const finding of findings) {
    const chosen = form[finding.dataset.severity].checked && isIn(finding, 'locales') && isIn(finding, 'sitemaps');
    finding.hidden = !chosen || !matches(finding);
    for (const list of finding.querySelectorAll('.causes, .examples')) {
      const narrowed = words.length > 0 && [...list.children].some(matches);
      for (const row of list.children) row.hidden = narrowed && !matches(row);
      if (narrowed) finding.open = true;
    }
  }
  const shown = findings.filter((finding) => !finding.hidden).length;
  form.shown.value = shown === findings.length ? '' : shown + ' of ' + findings.length + ' shown';
  document.getElementById('no-match').hidden = shown > 0;
}

function reveal(hash) {
  const finding = findings.find(({ id }) => '#' + id === hash);
  if (!finding) return;
  if (finding.hidden) {
    form.reset();
    filter();
  }
  finding.open = true;
}

if (form) {
  form.hidden = false;
  form.addEventListener('input', filter);
  form.addEventListener('submit', (event) => event.preventDefault());
  form.expand.addEventListener('click', () => {
    const open = form.expand.textContent === 'Expand all';
    for (const finding of findings) finding.open = open;
    form.expand.textContent = open ? 'Collapse all' : 'Expand all';
  });
  for (const link of document.querySelectorAll('.priorities a')) link.addEventListener('click', () => reveal(link.hash));
  reveal(location.hash);
}

let closed = [];
addEventListener('beforeprint', () => {
  closed = [...document.querySelectorAll('details:not([open])')];
  for (const details of closed) details.open = true;
});
addEventListener('afterprint', () => {
  for (const details of closed) details.open = false;
});
`;
