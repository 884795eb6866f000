/** The machine that runs a microprogram. All that it knows of the program is in its two ROMs. */
import { Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import type { Enum } from '../enum.ts';
import { defineModule, type ModuleDefinition } from '../module.ts';
import { bitsFor } from '../node.ts';
import { Bits, UInt } from '../numbers.ts';
import { choose, pack } from '../operators.ts';
import type { Branching } from '../scope.ts';
import type { Shape } from '../shape.ts';
import { recordOf, Struct } from '../struct.ts';
import { Vec } from '../vec.ts';
import { listJumps, listWords, type Microprogram } from './microprogram.ts';

type Flags<Prefix extends string> = Record<`${Prefix}_${string}`, Shape<Bool>>;
type Outputs = { pc: Shape<Enum>; branch: Shape<UInt> } & Flags<'during'> & Flags<'do'>;

interface BranchUnit {
  readonly branch: UInt;
  readonly jump: { readonly next: Enum; readonly controls: Bits };
}

function flags<Prefix extends string>(prefix: Prefix, named: readonly { name: string }[]): Flags<Prefix> {
  return recordOf(
    named.map(({ name }) => `${prefix}_${name}` as const),
    () => Bool,
  );
}

const maskOf = (bits: readonly number[]): bigint =>
  bits.reduce((mask, bit) => mask | (1n << BigInt(bit)), 0n);

/** A priority encoder: the number of the first select whose condition holds. Select 0 always does. */
function branchOf(
  m: ModuleBuilder,
  suffix: string,
  selects: readonly UInt[],
  conditions: readonly Bool[],
): UInt {
  const bus = m.wire(`conditions${suffix}`, pack([Bool.of(true), ...conditions]));
  const tests = selects.map(
    (select, slot) => [m.wire(`holds${suffix}_${slot}`, bus.bit(select)), slot] as const,
  );
  return m.wire(`first${suffix}`, choose(UInt(bitsFor(selects.length)), tests, selects.length));
}

/** The conditions that a control bit of the dispatch table depends on. */
function decidersOf({ jumps }: Microprogram, bit: number): number[] {
  const deciders = jumps.flatMap(({ controls, decidedBy }) => (controls.includes(bit) ? decidedBy : []));
  return [...new Set(deciders)].sort((a, b) => a - b);
}

export function sequencer(
  name: string,
  Address: Shape<Enum>,
  program: Microprogram,
  branching: Branching = 'together',
): ModuleDefinition<Flags<'if'>, Outputs> {
  const { conditions, during, leaving, words, jumps } = program;
  const slots = Math.max(...words.map(({ tests }) => tests.length));
  const Entry = UInt(Math.max(bitsFor(jumps.length - 1), 1));
  const Selects = Vec(slots, UInt(bitsFor(conditions.length)));
  const Word = Struct({ controls: Bits(during.length), dispatch: Entry, select: Selects });
  const Jump = Struct({ next: Address, controls: Bits(leaving.length) });

  return defineModule<Flags<'if'>, Outputs>(`${name}_sequencer`, {
    doc: `Runs the microprogram of "${name}", one word a cycle. The word at the micro-PC raises its control bits and
      selects conditions. The first that holds picks an entry of the dispatch table, which raises more control bits
      and gives the next address.`,
    inputs: flags('if', conditions),
    outputs: {
      pc: Address,
      branch: UInt(bitsFor(slots)),
      ...flags('during', during),
      ...flags('do', leaving),
    },
    portDocs: { branch: "Which of the word's branches is taken in this cycle." },
    body(m, io) {
      const controlStore = m.memory('controlStore', Word, 2 ** Address.width, {
        contents: words.map(({ controls, dispatch, tests }) => ({
          controls: maskOf(controls),
          dispatch,
          select: Array.from({ length: slots }, (_, slot) => (slot < tests.length ? tests[slot] + 1 : 0)),
        })),
        listing: listWords(program),
      });
      const dispatchTable = m.memory('dispatchTable', Jump, 2 ** Entry.width, {
        contents: jumps.map(({ controls, next }) => ({
          next: words[next].state,
          controls: maskOf(controls),
        })),
        listing: listJumps(program),
      });

      const microPc = m.reg('microPc', Address);
      const word = m.wire('word', controlStore.at(controlStore.address.from(microPc)));
      const branchUnit = (suffix: string, sees: (condition: number) => boolean): BranchUnit => {
        const seen = conditions.map((condition, index) => io[`if_${condition.name}`].and(sees(index)));
        const branch = branchOf(m, suffix, word.select.items, seen);
        const entry = m.wire(`entry${suffix}`, word.dispatch.add(branch.extend(Entry.width)));
        return { branch, jump: m.wire(`jump${suffix}`, dispatchTable.at(entry)) };
      };
      const main = branchUnit('', () => true);
      microPc.set(main.jump.next);
      io.pc.set(microPc);
      io.branch.set(main.branch);
      during.forEach((operation, bit) => io[`during_${operation.name}`].set(word.controls.bit(bit)));

      // A unit that sees only a bit's deciders can take a wrong branch, but only among those without that bit.
      const units = new Map([[conditions.map((_, index) => index).join(), main]]);
      leaving.forEach((operation, bit) => {
        const deciders = decidersOf(program, bit);
        const known = branching === 'together' ? main : units.get(deciders.join());
        const unit = known ?? branchUnit(`${units.size + 1}`, (condition) => deciders.includes(condition));
        units.set(deciders.join(), unit);
        io[`do_${operation.name}`].set(unit.jump.controls.bit(bit));
      });
    },
  });
}
