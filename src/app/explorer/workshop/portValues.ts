/** Ports and their values, as a student's code writes them. */
import type { Port } from '../../../compiler/hdl/netlist.ts';
import { COLOURS, PIECE_KINDS } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import type { PortValues } from './exercise.ts';

export const portName = (name: string): string => name.replaceAll('_', '.');

/** The names of a signal's values, if it holds a kind or a side. */
export function enumNamesOf(signal: string): readonly string[] | null {
  if (/(^|_)kind$/.test(signal)) return ['none', ...PIECE_KINDS];
  return /(^|_)(side|turn)$/.test(signal) ? COLOURS : null;
}

export function valueText({ name, width }: Port, value: number): string {
  const names = enumNamesOf(name) ?? (name.endsWith('_square') ? SQUARE_NAMES : null);
  if (names) return names[value];
  if (width === 1 && !name.endsWith('game')) return String(value === 1);
  return /(knights|pawns|asking)$|^found$/.test(name)
    ? `0b${value.toString(2).padStart(width, '0')}`
    : String(value);
}

/** Wires that are low are left out. */
export function describeInputs(ports: readonly Port[], values: PortValues): string {
  const isShown = (name: string): boolean =>
    name === 'piece_side'
      ? Boolean(values.piece_kind)
      : Boolean(values[name]) || /(kind|turn|square|priority|found)$/.test(name);
  const shown = ports.filter(({ name }) => isShown(name));
  return (
    shown
      .map((port) => `${portName(port.name)} = ${valueText(port, Number(values[port.name]))}`)
      .join(', ') || 'every input is low'
  );
}
