/** The ports of a move generator that is not ours. docs/verify/generator.md gives their meaning. */
import { describePort, type PortOutline } from '../../../compiler/toolchain/verilogParts.ts';
import { InputError } from '../../../platform/errors.ts';
import type { TopKind } from '../../device/rtl/readRtl.ts';

const side =
  (direction: 'input' | 'output') =>
  (widths: Readonly<Record<string, number>>): PortOutline[] =>
    Object.entries(widths).map(([name, width]) => ({ name, direction, width }));
const [inputs, outputs] = [side('input'), side('output')];

const REQUIRED = [
  ...inputs({ clk: 1, rst: 1, position_valid: 1, position_board: 256, position_black: 1 }),
  ...inputs({ position_castling: 4, position_en_passant: 4 }),
  ...outputs({ move_valid: 1, move_end: 1, move_from: 6, move_to: 6, move_promotion: 3 }),
];

/** What an entry may say besides its move. */
export const DETAILS = {
  move_legal: 1,
  move_piece: 3,
  move_captured: 3,
  move_gives_check: 1,
  in_check: 1,
  illegal: 1,
};
export type Detail = keyof typeof DETAILS;

const KNOWN = [...REQUIRED, ...inputs({ move_ready: 1 }), ...outputs({ position_ready: 1, ...DETAILS })];

export const GENERATOR: TopKind = {
  owner: 'a generator',
  ports: REQUIRED.map(({ name }) => name),
  isCheckedLater: true,
};

/** Throws with every port that is missing or misshapen. Gives the outputs that the contract does not know. */
export function checkPorts(top: string, ports: readonly PortOutline[]): string[] {
  const find = (among: readonly PortOutline[], name: string): PortOutline | undefined =>
    among.find((port) => port.name === name);
  const strangers = ports.filter(({ name }) => !find(KNOWN, name));
  const faults = [
    ...KNOWN.flatMap((wanted) => {
      const given = find(ports, wanted.name);
      if (given === undefined && !REQUIRED.includes(wanted)) return [];
      const [is, mustBe] = [describePort(given), describePort(wanted)];
      return is === mustBe ? [] : `${wanted.name} is ${is}, but must be ${mustBe}.`;
    }),
    ...strangers
      .filter(({ direction }) => direction !== 'output')
      .map(
        ({ name, direction }) =>
          `${name} is an ${direction} that nothing would drive. Tie it off in an adaptor.`,
      ),
  ];
  if (faults.length === 0) return strangers.map(({ name }) => name);
  throw new InputError(
    [`${top} does not have a generator's ports:`, ...faults.map((fault) => `  ${fault}`)].join('\n'),
  );
}
