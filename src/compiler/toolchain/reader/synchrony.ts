/** Checks that a design is what a netlist can be: registers on the rising edge of one clock, and no latch. */
import { postorder } from '../../simulator/graph/traversal.ts';
import { bitsOf, type JsonBit, type JsonCell, type JsonModule, numberParameter } from '../yosysJson.ts';
import type { Places } from './places.ts';

/** A bit of an input that clocks something in a module or below it. */
export interface ClockInput {
  readonly port: string;
  readonly index: number;
  /** Throws an error at the first thing that it clocks. */
  readonly fail: (message: string) => never;
}

const ASYNCHRONOUS = new Set(['$adff', '$aldff', '$dffsr']);

export function isLatch({ type }: JsonCell): boolean {
  return type.includes('latch');
}

/** Yosys makes latches of scratch variables too. Only one whose value gets out of the module matters. */
export function checkStorage(module: JsonModule, places: Places): void {
  const cells = Object.values(module.cells);
  for (const { attributes, connections } of cells.filter(({ type }) => ASYNCHRONOUS.has(type))) {
    const name = places.nameOf(connections.Q[0]);
    places.fail(
      attributes,
      `${name} has an asynchronous reset or load; only synchronous ones are supported.`,
    );
  }
  if (!cells.some(isLatch)) return;
  const makers = new Map(cells.flatMap((cell, index) => bitsOf(cell, 'output').map((bit) => [bit, index])));
  const makersOf = (bits: readonly JsonBit[]): number[] => bits.flatMap((bit) => makers.get(bit) ?? []);
  const sinks = cells.filter(({ type }) => type.startsWith('$memwr') || !/^\$(?!paramod)/.test(type));
  const used = [
    ...Object.values(module.ports).map(({ bits }) => bits),
    ...sinks.map((cell) => bitsOf(cell, 'input')),
  ];
  const live = postorder(makersOf(used.flat()), (index) => makersOf(bitsOf(cells[index], 'input')));
  const latch = live.map((index) => cells[index]).find(isLatch);
  if (!latch) return;
  const name = places.nameOf(latch.connections.Q[0]);
  places.fail(
    latch.attributes,
    `${name} is a latch: give it a value on every path through its always block.`,
  );
}

/** The distinct clocks of a module, given those of the modules that it instantiates. */
export function clockInputs(
  module: JsonModule,
  places: Places,
  clocksOf: (module: string) => readonly ClockInput[] | undefined,
): ClockInput[] {
  const clocks = new Map<JsonBit | undefined, ClockInput['fail']>();
  for (const cell of Object.values(module.cells)) {
    const fail = (message: string): never => places.fail(cell.attributes, message);
    for (const inner of clocksOf(cell.type) ?? []) {
      const bit = inner.port in cell.connections ? cell.connections[inner.port].at(inner.index) : undefined;
      if (typeof bit !== 'number') fail(`the clock input ${inner.port} is not connected to a clock.`);
      if (!clocks.has(bit)) clocks.set(bit, inner.fail);
    }
    if (cell.type !== '$dff' && !cell.type.startsWith('$memwr')) continue;
    if (cell.type !== '$dff' && !numberParameter(cell, 'CLK_ENABLE'))
      fail('a memory is written without a clock.');
    if (!numberParameter(cell, 'CLK_POLARITY')) fail('only the rising edge of the clock is supported.');
    if (!clocks.has(cell.connections.CLK[0])) clocks.set(cell.connections.CLK[0], fail);
  }
  const inputs = Object.entries(module.ports).filter(([, { direction }]) => direction === 'input');
  return [...clocks].map(([bit = 'x', fail]) => {
    const input = inputs.find(([, { bits }]) => bits.includes(bit));
    if (input) return { port: input[0], index: input[1].bits.indexOf(bit), fail };
    return fail(
      `the clock ${places.nameOf(bit)} is not an input: gated and derived clocks are not supported.`,
    );
  });
}

export function checkOneClock(clocks: readonly ClockInput[]): void {
  const names = clocks.map(({ port, index }) => (index > 0 ? `${port}[${index}]` : port));
  clocks.at(1)?.fail(`the design has several clocks (${names.join(', ')}); only one is supported.`);
}
