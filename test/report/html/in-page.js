/* global document, history, dispatchEvent, PopStateEvent, location */
// These run inside a report. Thousands of clicks take seconds there, and minutes when each is sent from outside.

/** Under each filter, follows every link whose text starts with a number, and counts what it opens. */
export function followNumbers(filters) {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const go = (hash) => {
    history.replaceState(null, '', hash);
    dispatchEvent(new PopStateEvent('popstate'));
  };
  const unfold = (box) => {
    for (let more; (more = box().querySelector('[data-action=more]'));) more.click();
    return box();
  };
  const rowsOf = (list) =>
    all(
      '.rows > li:not(.lost), .old-urls tbody tr',
      unfold(() => list.querySelector('.held')),
    );
  const countOpened = (isOfUrls) => {
    const place = document.getElementById(location.hash.slice(1).split('?')[0]);
    if (place.id === 'urls')
      return all(
        'tbody tr',
        unfold(() => place),
      ).length;
    const lists = place.matches('[data-list]') ? [place] : all('[data-list]', place);
    const rows = lists.filter((list) => !list.closest('[hidden]')).flatMap(rowsOf);
    if (!isOfUrls) return rows.length;
    return new Set(rows.flatMap((row) => row.querySelector('.url, th')?.textContent ?? [])).size;
  };
  const numberIn = (link) => /^(?:All )?(\d[\d,]*)(?![\d,.]*%)/i.exec(link.textContent.trim())?.[1];
  const links = () => all('main a[href^="#"]').filter((link) => numberIn(link) && !link.closest('[hidden]'));

  const followed = new Map();
  for (const filter of filters) {
    go(`#?${filter}`);
    for (const [at, seen] of links().entries()) {
      const [hash, text] = [seen.getAttribute('href'), seen.textContent.trim()];
      // A link with a filter of its own opens the same from anywhere.
      const hasFilter = hash.includes('?');
      const key = `${text} → ${hash}${hasFilter ? '' : ` under ${filter}`}`;
      if (followed.has(key)) continue;
      const staysAsItIs = hasFilter && seen.isConnected;
      if (!staysAsItIs) go(`#?${filter}`);
      const link = staysAsItIs ? seen : links()[at];
      const says = Number(numberIn(link).replaceAll(',', ''));
      link.click();
      followed.set(key, { link: key, says, opens: countOpened(/\bURLs?\b/.test(text)) });
    }
  }
  return [...followed.values()];
}

/** Under each filter: the errors that the figure at the top tells of, side effects included. */
export function readErrors(filters) {
  return filters.map((filter) => {
    history.replaceState(null, '', `#?${filter}`);
    dispatchEvent(new PopStateEvent('popstate'));
    const [value, detail] = [...document.querySelector('#totals .card').querySelectorAll('dd')];
    const effects = /plus (\d+)/.exec(detail.textContent)?.[1] ?? 0;
    return Number(value.textContent) + Number(effects);
  });
}

/** Each choice of each menu, as a filter. */
export function listChoices() {
  const options = [...document.querySelectorAll('#filters option')].filter(({ value }) => value);
  return options.map((option) => ({ [option.closest('select').name]: option.value }));
}
