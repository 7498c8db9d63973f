/** Check ids to counts, for the given severities or for all. */
export function counts(result, ...severities) {
  const found = {};
  for (const { check, severity, count } of result.findings) {
    if (severities.length === 0 || severities.includes(severity)) found[check] = (found[check] ?? 0) + count;
  }
  return found;
}

export function exampleOf(result, check) {
  return result.findings.find((finding) => finding.check === check)?.examples[0];
}
