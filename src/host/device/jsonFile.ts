/** A JSON file of the user's: a design, a board or a network. Each error names the file, and the line if there is one. */
import { createReadStream } from 'node:fs';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../../platform/errors.ts';
import { describeSystemError } from '../../platform/files.ts';
import { decoded } from '../../platform/text.ts';
import { quote } from '../../platform/wording/printable.ts';

export const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_NESTING = 100;

export async function readText(path: string, kind: string): Promise<string> {
  let text = '';
  try {
    for await (const piece of decoded(createReadStream(path))) {
      text += piece;
      if (text.length > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB`);
    }
  } catch (cause) {
    throw new InputError(`Cannot read the ${kind} ${path}: ${describeSystemError(cause)}.`, { cause });
  }
  // Padding, and blanks that JSON does not know, such as a page's no-break spaces.
  // eslint-disable-next-line no-control-regex
  return text.replace(/[\0\x1a]/g, '').replace(/^[^\S\r\n]+|[^\S\r\n]$/gm, '');
}

/** `JSON.parse` would let the last of two equal keys win in silence, and seldom says where it failed. */
function checkSyntax(path: string, text: string): void {
  const refuse = (line: number, cause: string): never => {
    throw new InputError(`${path}:${line + 1}: ${cause}.`);
  };
  const keys: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number): void => {
    if (keys.push(new Set()) > MAX_NESTING) refuse(line, `it nests deeper than the limit of ${MAX_NESTING}`);
  };
  const close = (): void => void keys.pop();
  visit(
    text,
    {
      ...{ onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close },
      onObjectProperty(key, _offset, _length, line, _column, parents) {
        const seen = keys[keys.length - 1];
        if (seen.has(key)) refuse(line, `the key ${quote([...parents(), key].join('.'))} is given twice`);
        seen.add(key);
      },
      onError(code, offset, length, line) {
        const cause = printParseErrorCode(code)
          .replace(/\B[A-Z][a-z]/g, ' $&')
          .toLowerCase();
        const place =
          offset < text.length ? quote(text.slice(offset, offset + length)) : 'the end of the file';
        refuse(line, `not valid JSON: ${cause} at ${place}`);
      },
    },
    { disallowComments: true },
  );
}

export async function readJsonFile(
  path: string,
  kind: 'design' | 'board' | 'network' | 'hand-in',
): Promise<unknown> {
  const text = (await readText(path, kind)).trimEnd();
  if (text === '') throw new InputError(`${path}: the file is empty.`);
  checkSyntax(path, text);
  return JSON.parse(text);
}
