const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)`;

/** What collectors of logs put before a server's own line. */
const PREFIXES = [
  // syslog by RFC 5424: version, time, host, program, process, kind of message, structured data.
  String.raw`(?:\d+ )?<\d+>1 (?:\S+ ){5}(?:-|(?:\[[^\]]*\])+) `,
  // syslog by RFC 3164, rsyslog and journalctl: time, host, program.
  String.raw`(?:<\d+>)?(?:[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d(?:\.\d+)?|${ISO_TIME}) (?:\S+ )?\S*[^\s:]: +`,
  // Docker Compose names the service, and may add the time.
  String.raw`[\w.-]+ +\| (?:${ISO_TIME} )?`,
  // Kubernetes, and "docker logs --timestamps".
  String.raw`${ISO_TIME} (?:std(?:out|err) F )?`,
];
const PREFIX = new RegExp(`^(?:${PREFIXES.join('|')})`);

/** The line as the server wrote it. */
export function withoutPrefix(line: string): string {
  return line.replace(PREFIX, '');
}
