/** The options that another's engine declares, and the check of a user's settings against them. */
import { InputError } from '../../../platform/errors.ts';
import { printable, quote } from '../../../platform/wording/printable.ts';

export type DeclaredOption = { readonly name: string } & (
  | { readonly type: 'check' | 'string' | 'button' }
  | { readonly type: 'spin'; readonly min: number; readonly max: number }
  | { readonly type: 'combo'; readonly choices: readonly string[] }
);

export interface OptionSetting {
  readonly option: DeclaredOption;
  /** In the engine's spelling; `true` or `false` for a check, and null for a button. */
  readonly value: string | null;
}

function isSame(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function valueFor(
  option: DeclaredOption,
  value: string | null,
  refuse: (wanted: string) => never,
): string | null {
  if (option.type === 'button') return value === null ? null : refuse('no value');
  if (value === null) return refuse(`a value, as in "${option.name}=VALUE"`);
  if (option.type === 'check') {
    if (/^(true|on|1)$/i.test(value)) return 'true';
    return /^(false|off|0)$/i.test(value) ? 'false' : refuse('true or false');
  }
  if (option.type === 'spin') {
    const fits = /^-?\d+$/.test(value) && Number(value) >= option.min && Number(value) <= option.max;
    return fits ? value : refuse(`a whole number from ${option.min} to ${option.max}`);
  }
  if (option.type !== 'combo') return /[\r\n]/.test(value) ? refuse('one line of text') : value;
  return (
    option.choices.find((choice) => isSame(choice, value)) ?? refuse(`one of ${option.choices.join(', ')}`)
  );
}

/** `NAME=VALUE`, or `NAME` alone. */
function splitSetting(text: string): [name: string, value: string | null] {
  const equals = text.indexOf('=');
  return equals < 0 ? [text.trim(), null] : [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
}

/** An engine ignores a setting that it does not understand, which would spoil a measurement in silence. */
export function checkSetting(
  text: string,
  declared: readonly DeclaredOption[],
  engine: string,
): OptionSetting {
  const [name, value] = splitSetting(text);
  const option = declared.find((candidate) => isSame(candidate.name, name));
  if (!option) {
    const known = printable(declared.map((candidate) => candidate.name).join(', '));
    throw new InputError(`${engine} has no option ${quote(name)}. It has ${known || 'none'}.`);
  }
  const refuse = (wanted: string): never => {
    const given = value === null ? '' : `, not ${quote(value)}`;
    throw new InputError(printable(`The option ${option.name} of ${engine} takes ${wanted}${given}.`));
  };
  return { option, value: valueFor(option, value, refuse) };
}
