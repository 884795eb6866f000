import { InputError } from '../../platform/errors.ts';

/** Whether more text could still make this valid JSON. */
function canGoOn(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as SyntaxError;
    return (
      message.includes('Unexpected end') || Number(/at position (\d+)/.exec(message)?.[1]) >= text.length
    );
  }
}

/** JSON.parse often does not say where it failed, so this looks for the first line that it cannot get past. */
function faultyLine(lines: readonly string[]): number {
  let [sound, faulty] = [0, lines.findLastIndex((line) => line !== '') + 1];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >> 1;
    if (canGoOn(`${lines.slice(0, middle).join('\n')}\n`)) sound = middle;
    else faulty = middle;
  }
  return faulty;
}

/** Parses a JSON file, given as its lines. A syntax error names the file and the line. */
export function parseJsonLines(path: string, lines: readonly string[]): unknown {
  if (lines.every((line) => line === '')) throw new InputError(`${path}: the file is empty.`);
  try {
    return JSON.parse(lines.join('\n'));
  } catch (error) {
    const cause = (error as SyntaxError).message.replace(/( in JSON)? at position .*|, (\.\.\.)?".*/s, '');
    throw new InputError(`${path}:${faultyLine(lines)}: not valid JSON: ${cause}.`, { cause: error });
  }
}
