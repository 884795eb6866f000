/** Tables that keep a Markdown page up to date. */
import { readFileSync } from 'node:fs';
import { isFile } from '../../../platform/files.ts';
import { type Outputs, textKind } from '../../../platform/outputs.ts';

/** Claims the part of a page between the comments `name` and `/name`, and gives what fills it. The rest is kept. */
export function claimSection(
  path: string,
  name: string,
  outputs: Outputs,
): (blocks: readonly string[]) => void {
  const [opening, closing] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const section = new RegExp(`${opening}.*?${closing}`, 's');
  const file = outputs.claim(
    path,
    textKind(`a page with ${opening} and ${closing} to write between`, section),
  );
  return (blocks) => {
    // One byte to a character, so that the user's text comes back as it was, whatever its encoding.
    const page = isFile(path) ? readFileSync(path, 'latin1') : '';
    const filled = Buffer.from([opening, ...blocks, closing].join('\n\n')).toString('latin1');
    file.write(
      Buffer.from(section.test(page) ? page.replace(section, () => filled) : `${filled}\n`, 'latin1'),
    );
  };
}
