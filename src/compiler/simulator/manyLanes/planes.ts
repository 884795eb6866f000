/**
 * Gates see a value as planes, each one bit of all lanes; a memory needs it as one number for each lane. Transposing
 * squares of eight bits turns planes into a byte for each lane, and interleaving joins a lane's bytes into its number.
 */
import { range } from '../graph/graph.ts';
import type { Assembly } from '../../wasm/assembly.ts';
import { type ByteCount, type Code, V128 } from '../../wasm/code.ts';

export const LANES = 128;
export const PLANE = 16;

const BYTE = 8;
/** The parameters of a transposing function. */
const [FROM, TO] = [0, 1];

type Form = 'numbers' | 'planes';

/** Where a lane's number lies, among the `8 * numberBytes` planes that hold them all. */
export function laneOffset(lane: number, numberBytes: ByteCount): number {
  const place = Math.floor(lane / BYTE) * numberBytes;
  return (Math.floor(place / PLANE) * BYTE + (lane % BYTE)) * PLANE + (place % PLANE);
}

/** The transposing functions of a module, and its tables of `laneOffset`, for each size of number that is used. */
export class Transposer {
  private readonly functions = new Map<string, number>();
  private readonly tables = new Map<ByteCount, number>();

  constructor(private readonly assembly: Assembly) {}

  emit(code: Code, form: Form, numberBytes: ByteCount, from: number, to: number): void {
    const key = `${form} ${numberBytes}`;
    const index =
      this.functions.get(key) ?? this.assembly.define((body) => transpose(body, form, numberBytes), 2);
    this.functions.set(key, index);
    code.i32(from).i32(to).call(index);
  }

  /** With the lane in a local, pushes its offset. */
  pushOffset(code: Code, lane: number, numberBytes: ByteCount): void {
    const table = this.tables.get(numberBytes) ?? this.tabulate(numberBytes);
    code.get(lane).i32(1).op('i32.shl').load(2, table).op('i32.wrap_i64');
  }

  private tabulate(numberBytes: ByteCount): number {
    const table = this.assembly.allocate(2 * LANES);
    for (const lane of range(LANES))
      this.assembly.initialise(table + 2 * lane, BigInt(laneOffset(lane, numberBytes)));
    this.tables.set(numberBytes, table);
    return table;
  }
}

function transpose(code: Code, form: Form, numberBytes: number): void {
  const squares = range(numberBytes).map((byte) => range(BYTE).map((bit) => BYTE * byte + bit));
  const swap = (from: number): void => squares.forEach((planes) => change(code, from, planes, swapBits));
  if (numberBytes === 1) return swap(FROM);
  // Each round turns a byte's place by one bit, so four more bring it home.
  const rounds = Math.log2(form === 'numbers' ? numberBytes : PLANE);
  const interleave = (from: number): void => {
    for (const bit of range(BYTE)) {
      const planes = squares.map((square) => square[bit]);
      change(code, from, planes, (_, locals) => range(rounds).reduce((all) => zip(code, all), locals));
    }
  };
  const [first, second] = form === 'numbers' ? [swap, interleave] : [interleave, swap];
  first(FROM);
  second(TO);
}

/** Loads planes into locals, and stores what `rearrange` makes of them. */
function change(
  code: Code,
  from: number,
  planes: readonly number[],
  rearrange: (code: Code, locals: readonly number[]) => readonly number[],
): void {
  const locals = planes.map((plane) =>
    code
      .get(from)
      .load(PLANE, plane * PLANE)
      .keep(V128),
  );
  rearrange(code, locals).forEach((local, index) =>
    code
      .get(TO)
      .get(local)
      .store(PLANE, planes[index] * PLANE),
  );
}

/** Two planes that lie `distance` apart swap their blocks of that many bits. */
function swapBits(code: Code, locals: readonly number[]): readonly number[] {
  for (let distance = 1; distance < BYTE; distance *= 2) {
    const lowBlocks = ((1n << 64n) - 1n) / ((1n << BigInt(distance)) + 1n);
    const mask = code.i64(lowBlocks).op('i64x2.splat').keep(V128);
    for (const index of range(BYTE).filter((each) => (each & distance) === 0)) {
      const [low, high] = [locals[index], locals[index + distance]];
      code.get(low).i32(distance).op('i64x2.shr_u').get(high).op('v128.xor').get(mask).op('v128.and');
      const difference = code.keep(V128);
      code.get(high).get(difference).op('v128.xor').set(high);
      code.get(low).get(difference).i32(distance).op('i64x2.shl', 'v128.xor').set(low);
    }
  }
  return locals;
}

/** Takes bytes in turn from the first half of the planes and from the second. */
function zip(code: Code, locals: readonly number[]): number[] {
  const half = locals.length / 2;
  return range(locals.length).map((index) => {
    const bytes = range(PLANE).map((byte) => (index % 2) * BYTE + (byte >> 1) + (byte % 2) * PLANE);
    return code
      .get(locals[index >> 1])
      .get(locals[half + (index >> 1)])
      .shuffle(bytes)
      .keep(V128);
  });
}
