/** The entry point `cassius/hdl`. */
export { all, any, Bool, type BoolLike } from './bool.ts';
export type { ModuleBuilder } from './builder.ts';
export { elaborate } from './elaborate.ts';
export { Enum } from './enum.ts';
export { defineBlackBox, defineModule, type ModuleDefinition } from './module.ts';
export { bitsFor } from './node.ts';
export { Bits, SInt, UInt } from './numbers.ts';
export { choose, equal, lookup, mux, pack } from './operators.ts';
export { adderTree } from './parts/adderTree.ts';
export { arbiter, several } from './parts/arbiter.ts';
export { Bounded } from './parts/bounded.ts';
export { fires, Stream } from './parts/stream.ts';
export { HdlError } from './problems.ts';
export type { Like, Plain, Shape, Value, ValueOf } from './shape.ts';
export { flipped, recordOf, Struct } from './struct.ts';
export { Vec } from './vec.ts';
