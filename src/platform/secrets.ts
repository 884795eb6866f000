/** Passwords and tokens must reach no file and no message, even from an argument that was mistyped. */

const HIDDEN = '$<before>***';
/** What ends a login: an `@` that is not a word's last letter, or the dots of a quotation that was cut short. */
const END = String.raw`(?=@(?!\s)|\.\.\.")`;

/** Each matches what stands before a secret, and then the secret. */
const SECRETS = [
  // A URL. Its password may hold anything, so it runs to the last `@` before the next URL or flag.
  String.raw`(?<before>://)(?:(?!://| -).){1,1000}${END}`,
  // A login that has lost its scheme, or a part of it.
  String.raw`(?<before>\b(?:nats|tls)(?![\w-]|://)\W{1,4})(?![^\s]{0,8}://)\S{1,1000}${END}`,
  String.raw`(?<before>^|[\s="'])(?![^\s]{0,40}://|serial:)[^\s:="']{1,200}:\S{1,1000}(?=@[\w[])`,
  String.raw`(?<before>\bNATS_(?:PASSWORD|TOKEN)=|--[\w-]{0,20}(?:pass(?:word)?|token)[= ])(?:"[^"]*"|'[^']*'|\S*[^\s'":.])`,
].map((pattern) => new RegExp(pattern, 'gim'));

export function withoutSecrets(text: string): string {
  return SECRETS.reduce((rest, secret) => rest.replace(secret, HIDDEN), text);
}
