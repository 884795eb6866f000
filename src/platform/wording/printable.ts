/** A user's text stays text, wherever it is written. */
const MAX_QUOTED_LENGTH = 40;

/** A user's text with the characters that could move a terminal's cursor made visible. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** A user's text, fit to stand in a message. */
export function quote(text: string): string {
  return `"${printable(shortened(text, MAX_QUOTED_LENGTH))}"`;
}

export function shortened(text: string, length: number = 300): string {
  return text.length > length ? `${text.slice(0, length)}...` : text;
}
