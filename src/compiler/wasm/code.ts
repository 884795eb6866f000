/** The WebAssembly instructions that Cassius uses, in their binary form. */

export const I32 = 0x7f;
export const I64 = 0x7e;
export const V128 = 0x7b;
export type ValueType = typeof I32 | typeof I64 | typeof V128;

const SIMD = 0xfd;

/** Instructions without immediates. */
const opcodes = {
  end: [0x0b],
  return: [0x0f],
  select: [0x1b],
  'i32.eqz': [0x45],
  'i64.eqz': [0x50],
  'i64.eq': [0x51],
  'i64.ne': [0x52],
  'i64.lt_u': [0x54],
  'i32.lt_u': [0x49],
  'i32.add': [0x6a],
  'i32.mul': [0x6c],
  'i32.and': [0x71],
  'i32.or': [0x72],
  'i32.shl': [0x74],
  'i32.shr_u': [0x76],
  'i64.ctz': [0x7a],
  'i64.popcnt': [0x7b],
  'i64.add': [0x7c],
  'i64.sub': [0x7d],
  'i64.mul': [0x7e],
  'i64.and': [0x83],
  'i64.or': [0x84],
  'i64.xor': [0x85],
  'i64.shl': [0x86],
  'i64.shr_s': [0x87],
  'i64.shr_u': [0x88],
  'i32.wrap_i64': [0xa7],
  'i64.extend_i32_u': [0xad],
  'i16x8.splat': [SIMD, 0x10],
  'i64x2.splat': [SIMD, 0x12],
  'f32x4.lt': [SIMD, 0x43],
  'v128.not': [SIMD, 0x4d],
  'v128.and': [SIMD, 0x4e],
  'v128.andnot': [SIMD, 0x4f],
  'v128.or': [SIMD, 0x50],
  'v128.xor': [SIMD, 0x51],
  'v128.bitselect': [SIMD, 0x52],
  'v128.any_true': [SIMD, 0x53],
  'i16x8.shl': [SIMD, 0x8b, 0x01],
  'i16x8.shr_s': [SIMD, 0x8c, 0x01],
  'i16x8.add': [SIMD, 0x8e, 0x01],
  'i16x8.sub': [SIMD, 0x91, 0x01],
  'i16x8.mul': [SIMD, 0x95, 0x01],
  'i16x8.min_s': [SIMD, 0x96, 0x01],
  'i16x8.max_s': [SIMD, 0x98, 0x01],
  'i32x4.add': [SIMD, 0xae, 0x01],
  'i32x4.dot_i16x8_s': [SIMD, 0xba, 0x01],
  'i64x2.shl': [SIMD, 0xcb, 0x01],
  'i64x2.shr_u': [SIMD, 0xcd, 0x01],
  'f32x4.add': [SIMD, 0xe4, 0x01],
  'f32x4.mul': [SIMD, 0xe6, 0x01],
  'f32x4.pmin': [SIMD, 0xea, 0x01],
  'f32x4.pmax': [SIMD, 0xeb, 0x01],
} as const;

export type Instruction = keyof typeof opcodes;

/** Up to 8 bytes are an unsigned i64 on the stack, and 16 are a v128. */
export type ByteCount = 1 | 2 | 4 | 8 | 16;

const loads = { 1: [0x31], 2: [0x33], 4: [0x35], 8: [0x29], 16: [SIMD, 0x00] } as const;
const stores = { 1: [0x3c], 2: [0x3d], 4: [0x3e], 8: [0x37], 16: [SIMD, 0x0b] } as const;
const NO_RESULT = 0x40;

/** The fewest bytes that hold this many bits, of a word at most. */
export function bytesFor(width: number): 1 | 2 | 4 | 8 {
  if (width <= 16) return width <= 8 ? 1 : 2;
  return width <= 32 ? 4 : 8;
}

export function unsignedBytes(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsignedBytes(value >>> 7)];
}

function signedBytes(value: bigint): number[] {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? [low] : [low | 0x80, ...signedBytes(value >> 7n)];
}

/** The body of a function that takes i32 parameters and returns nothing. */
export class Code {
  readonly bytes: number[] = [];
  readonly locals: ValueType[] = [];

  constructor(readonly parameters = 0) {}

  local(type: ValueType): number {
    return this.parameters + this.locals.push(type) - 1;
  }

  /** Moves the top of the stack into a new local. */
  keep(type: ValueType): number {
    const local = this.local(type);
    this.set(local);
    return local;
  }

  op(...instructions: Instruction[]): this {
    for (const instruction of instructions) this.bytes.push(...opcodes[instruction]);
    return this;
  }

  get(local: number): this {
    return this.raw(0x20, ...unsignedBytes(local));
  }

  set(local: number): this {
    return this.raw(0x21, ...unsignedBytes(local));
  }

  i32(value: number): this {
    return value === 0 ? this.raw(0x41, 0) : this.raw(0x41, ...signedBytes(BigInt(value | 0)));
  }

  i64(value: bigint | number): this {
    return this.raw(0x42, ...signedBytes(BigInt.asIntN(64, BigInt(value))));
  }

  /** From the address on the stack, plus `offset`. */
  load(size: ByteCount, offset: number): this {
    return this.raw(...loads[size], 0, ...unsignedBytes(offset));
  }

  /** The top of the stack goes to the address under it, plus `offset`. */
  store(size: ByteCount, offset: number): this {
    return this.raw(...stores[size], 0, ...unsignedBytes(offset));
  }

  loadAt(size: ByteCount, address: number): this {
    return this.i32(0).load(size, address);
  }

  /** Stores what `value` pushes. */
  storeAt(size: ByteCount, address: number, value: () => unknown): this {
    this.i32(0);
    value();
    return this.store(size, address);
  }

  /** Picks 16 of the 32 bytes of the two vectors on the stack. */
  shuffle(bytes: readonly number[]): this {
    return this.raw(SIMD, 0x0d, ...bytes);
  }

  /** Copies a run of bytes to a place that does not overlap it. */
  copy(to: number, from: number, bytes: number): this {
    return this.i32(to).i32(from).i32(bytes).raw(0xfc, 0x0a, 0, 0);
  }

  call(index: number): this {
    return this.raw(0x10, ...unsignedBytes(index));
  }

  /** Runs `body` if the i32 on the stack is not zero. */
  when(body: () => unknown): this {
    this.raw(0x04, NO_RESULT);
    body();
    return this.op('end');
  }

  /** Leaves what `whenTrue` pushes if the i32 on the stack is not zero, and otherwise what `whenFalse` does. */
  either(type: ValueType, whenTrue: () => unknown, whenFalse: () => unknown): this {
    this.raw(0x04, type);
    whenTrue();
    this.raw(0x05);
    whenFalse();
    return this.op('end');
  }

  /** Runs `body` for as long as `condition` pushes an i32 that is not zero. */
  while(condition: () => unknown, body: () => unknown): this {
    this.raw(0x03, NO_RESULT);
    condition();
    this.when(() => {
      body();
      this.raw(0x0c, 1);
    });
    return this.op('end');
  }

  /** Pushes a boolean i32: whether the i64 on the stack is not zero. */
  isNotZero(): this {
    return this.i64(0).op('i64.ne');
  }

  private raw(...bytes: number[]): this {
    this.bytes.push(...bytes);
    return this;
  }
}
