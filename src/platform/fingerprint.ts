import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';

const ownExtension = extname(new URL(import.meta.url).pathname);

/** Where a module of ours really is. The compiler renames `.ts` in imports, but not in a `new URL`. */
export function ownModule(url: URL | string): URL {
  const named = new URL(url);
  return existsSync(named) ? named : new URL(named.href.replace(/\.ts$/, ownExtension));
}

const fingerprints = new Map<string, string>();

/** A hash of a module's text and of every module that it names by a relative path, however indirectly. */
export function codeFingerprint(moduleUrl: string): string {
  const known = fingerprints.get(moduleUrl);
  if (known !== undefined) return known;
  const hash = createHash('sha256');
  const modules = new Set([ownModule(moduleUrl).href]);
  for (const module of modules) {
    if (!existsSync(new URL(module))) continue;
    const text = readFileSync(new URL(module), 'utf8');
    hash.update(text);
    for (const [, path] of text.matchAll(/['"](\.\.?\/[\w./-]+\.[jt]s)['"]/g)) {
      modules.add(ownModule(new URL(path, module)).href);
    }
  }
  const fingerprint = hash.digest('hex');
  fingerprints.set(moduleUrl, fingerprint);
  return fingerprint;
}
