// Apache matches bytes, not letters: `.` is half of an `é`. So rules and paths are held as strings with one character
// for each byte, and become text again only on their way out.

const NOT_ASCII = /[^\0-\x7f]/;

export function toBytes(text: string): string {
  return NOT_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
}

export function toText(bytes: string): string {
  return NOT_ASCII.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
}

export function escapeByte(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

/** As Apache escapes a path. `%`, `?` and `#` are escaped too. */
export function escapePath(bytes: string): string {
  return bytes.replace(/[^\w$.+!*'(),:;@&=/~-]/g, escapeByte);
}

export function unescapePath(escaped: string): string {
  return escaped.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
