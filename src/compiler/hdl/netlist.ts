/**
 * The one form that every back end reads. It is plain data: hierarchical, word-level, two-state, with a
 * single clock. Every value is an unsigned vector at least one bit wide; signedness lives in the operation.
 */

/** A value: the index, in its module's `cells`, of the cell that makes it. Cells may refer forwards. */
export type Net = number;

export interface SourceLocation {
  readonly file: string;
  readonly line: number;
}

/** `not` keeps its operand's width; the reductions `any`, `all` and `parity` give one bit. */
export type UnaryOp = 'not' | 'any' | 'all' | 'parity';
/** Both operands and the result have one width, and the result wraps. */
export type WordOp = 'and' | 'or' | 'xor' | 'add' | 'sub' | 'mul';
/** Both operands have one width; the result is one bit. */
export type CompareOp = 'eq' | 'lt' | 'ltSigned';
/** The amount is unsigned, of any width. Past the value's width, only zeros or sign bits remain. */
export type ShiftOp = 'shl' | 'shr' | 'shrSigned';

/** What a cell computes from its `args`. */
export type Operation =
  | { readonly op: UnaryOp | WordOp | CompareOp | ShiftOp }
  /** No args. A `label` becomes a `localparam`; `negative` asks for the value to be written with a minus. */
  | { readonly op: 'const'; readonly value: bigint; readonly label?: string; readonly negative?: boolean }
  /** No args. The cell's `name` is the port's. */
  | { readonly op: 'input' }
  /** `[value]`: the same value under the cell's `name`. */
  | { readonly op: 'wire' }
  /** `[select, whenOne, whenZero]`. */
  | { readonly op: 'mux' }
  /** The parts, least significant first. */
  | { readonly op: 'concat' }
  /** `[value]`: `width` bits from bit `low` up, all within the value. */
  | { readonly op: 'slice'; readonly low: number }
  /** `[value]`, widened with copies of its top bit. */
  | { readonly op: 'signExtend' }
  /** `[index]`: `values[index]`, or zero past the end. */
  | { readonly op: 'table'; readonly values: readonly bigint[] }
  /** `[next]`. Reset and enable are muxes in `next`. Two-state simulators take a missing `initial` as 0. */
  | { readonly op: 'register'; readonly initial?: bigint }
  /** `[address]`: the word before this cycle's writes, or zero past the end. Block RAM adds a register. */
  | { readonly op: 'memoryRead'; readonly memory: number }
  /** No args. An output of `instances[instance]`. */
  | { readonly op: 'instanceOutput'; readonly instance: number; readonly port: string }
  /** No args. A value that comes into a generate loop or out of one; the `Generate` says from where. */
  | { readonly op: 'link' };

export type Cell = Operation & {
  readonly width: number;
  readonly args: readonly Net[];
  /** Unique in the module. Inputs, wires, registers and instance outputs from the DSL always have one. */
  readonly name?: string;
  readonly doc?: string;
  readonly source?: SourceLocation;
};

export interface Port {
  readonly name: string;
  readonly direction: 'input' | 'output';
  readonly width: number;
  /** The `input` cell, or the cell that drives the output. */
  readonly net: Net;
}

export interface MemoryWrite {
  readonly enable: Net;
  /** A write past the end is ignored. */
  readonly address: Net;
  readonly data: Net;
  /** As wide as `data`: the bits to write. All of them when missing; the DSL never sets it. */
  readonly mask?: Net;
}

export interface Memory {
  readonly name: string;
  readonly width: number;
  readonly depth: number;
  /** The first words at power-up; the rest are zero. Reset does not touch a memory. */
  readonly contents: readonly bigint[];
  /** Where two write the same word, the later one wins. */
  readonly writes: readonly MemoryWrite[];
  /** Asks synthesis for block RAM, however small the memory. */
  readonly blockRam?: boolean;
  /** A comment for each word of `contents`. */
  readonly listing?: readonly string[];
  readonly source?: SourceLocation;
}

export interface Instance {
  readonly name: string;
  readonly module: string;
  /** By port name, `clk` and `rst` included. */
  readonly inputs: Readonly<Record<string, Net>>;
  readonly source?: SourceLocation;
}

export interface Transition {
  readonly from: string;
  readonly to: string;
  /** The name of the condition, or null for a state's last resort. */
  readonly guard: string | null;
  /** The name of the wire that is high in a cycle that ends with this transition. */
  readonly signal: string;
}

/** A state machine as its author described it, for diagrams and coverage. */
export interface StateMachine {
  /** Also the name of the signal that holds an index into `states`. */
  readonly name: string;
  readonly states: readonly { readonly name: string; readonly doc?: string }[];
  readonly transitions: readonly Transition[];
  readonly source?: SourceLocation;
}

/** A signal that tools may watch: `name` says what it means, `signal` where it is in the module. */
export interface Probe {
  readonly name: string;
  readonly signal: string;
}

/** A condition that must never hold at a clock's edge. */
export interface Assertion {
  /** A named wire. */
  readonly fails: Net;
  readonly message: string;
}

/** Which number of a generate loop's copy is meant. Only a grid has rows and columns. */
export type Axis = 'index' | 'row' | 'column';

/** What a link in a loop's body carries. `outer` is a net of the body around it. */
export type Feed =
  | { readonly kind: 'position'; readonly axis: Axis }
  | { readonly kind: 'shared'; readonly outer: Net }
  /** The part of a bus, as wide as the link, that has the copy's number. */
  | { readonly kind: 'element'; readonly outer: Net; readonly axis: Axis }
  /** A net of the copy so many rows and columns on, or zero past the edge. */
  | { readonly kind: 'neighbour'; readonly net: Net; readonly rows: number; readonly columns: number }
  /** A result of the lower (0) or the upper (1) of a branch's two children. */
  | { readonly kind: 'child'; readonly side: 0 | 1; readonly result: number };

export interface LoopBody extends Body {
  readonly feeds: readonly (Feed & { readonly link: Net })[];
  readonly results: readonly Net[];
}

/** Many copies of one body. `unroll.ts` says what that means, by making them. */
export type Generate = {
  readonly name: string;
  /** A link for each result: a bus of all the copies' in a grid, and the root's in a tree. */
  readonly results: readonly Net[];
  readonly source?: SourceLocation;
} & (
  | { readonly form: 'grid'; readonly rows: number; readonly columns: number; readonly body: LoopBody }
  | {
      readonly form: 'tree';
      readonly leaves: number;
      /** What each node calls its results. */
      readonly names: readonly string[];
      readonly leaf: LoopBody;
      readonly branch: LoopBody;
    }
);

/** An assignment to the bits of `target` from `low` up, or a choice in which the first arm that holds applies. */
export type Statement =
  | { readonly target: Net; readonly low: number; readonly value: Net }
  | {
      readonly arms: readonly { readonly condition: Net | null; readonly statements: readonly Statement[] }[];
      /** No two conditions hold at once. */
      readonly exclusive?: boolean;
    };

/** A wired state machine's nets. `taken` is the transition's wire, and `state` a labelled constant. */
export interface StateTable {
  readonly register: Net;
  readonly states: readonly {
    readonly state: Net;
    readonly doc?: string;
    readonly exits: readonly { readonly guard: Net | null; readonly taken: Net; readonly to: Net }[];
  }[];
}

/** A number or a list of numbers, of one width, that the source has named. */
export interface NamedConstant {
  readonly name: string;
  readonly width: number;
  readonly value: bigint | readonly bigint[];
  readonly doc?: string;
}

/** How the source put it. The cells say the same, so only the Verilog writer reads this. */
export interface Wording {
  /** The cells from this one on serve only the wording. */
  readonly firstOwnCell: Net;
  /** Those of every register, its reset included, and of the wires that are set in nested `when`s. */
  readonly statements: readonly Statement[];
  readonly stateTables: readonly StateTable[];
  readonly constants: readonly NamedConstant[];
}

/** What a module holds, or one copy in a generate loop. */
export interface Body {
  readonly cells: readonly Cell[];
  readonly memories: readonly Memory[];
  readonly instances: readonly Instance[];
  readonly generates?: readonly Generate[];
  readonly assertions?: readonly Assertion[];
  readonly wording?: Wording;
}

export interface Module extends Body {
  readonly name: string;
  readonly doc?: string;
  /** The clock is an ordinary input, `clk`, whose value simulators ignore: a step clocks every register. */
  readonly ports: readonly Port[];
  readonly stateMachines?: readonly StateMachine[];
  readonly probes?: readonly Probe[];
  /** Set on a module that is not ours, which has ports and parameters but no body. */
  readonly blackBox?: {
    readonly cell: string;
    /** Its text, unless it is a vendor's cell. */
    readonly verilog?: string;
    readonly parameters: Readonly<Record<string, string | number | { width: number; value: bigint }>>;
  };
  readonly source?: SourceLocation;
}

/** A signal's path joins instance names and its own with dots, without the top: `searcher.board.turn`. */
export interface Netlist {
  readonly top: string;
  /** Each module once, after every module that it instantiates. */
  readonly modules: readonly Module[];
}

export function bodiesOf(generate: Generate): LoopBody[] {
  return generate.form === 'grid' ? [generate.body] : [generate.leaf, generate.branch];
}

/** The circuit alone: what does not change when the same logic is put another way. */
export function withoutWording({ top, modules }: Netlist): Netlist {
  const bare = ({ wording, ...module }: Module): Module => ({
    ...module,
    cells: module.cells.slice(0, wording?.firstOwnCell),
  });
  return { top, modules: modules.map(bare) };
}

/** How many bits of a constant are high. */
export function onesIn(value: bigint): number {
  return value.toString(2).replaceAll('0', '').length;
}
