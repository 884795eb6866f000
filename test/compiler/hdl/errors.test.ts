import { describe, expect, test } from 'vitest';
import { Bounded, defineModule, Enum, lookup, pack, Struct, UInt } from '../../../src/compiler/hdl/index.ts';
import { outputs, problems, relay, untyped } from '../../support/problems.ts';

describe('values', () => {
  test('a width mismatch', () => {
    const found = problems((_, io) => {
      io.out.set(untyped(io.nibble)); // @a
    });
    expect(found).toEqual([
      '@a: top.out: expected UInt(8), but got UInt(4) Fix: convert it with .extend(8).',
    ]);
  });

  test('a sign mismatch', () => {
    const found = problems((_, io) => {
      io.out.set(io.octet.add(untyped(io.level))); // @a
    });
    expect(found).toEqual([
      '@a: top: expected UInt(8), but got SInt(8) Fix: it may be negative, which no UInt can be. Work in SInt here, or take its negative values apart with mux().',
    ]);
  });

  test('a constant that does not fit', () => {
    const found = problems((_, io) => {
      io.out.set(256); // @a
      io.level.eq(-129); // @b
    });
    expect(found).toEqual([
      '@a: top.out: 256 does not fit UInt(8), which holds 0 to 255 Fix: use a wider shape or another constant.',
      '@b: top: -129 does not fit SInt(8), which holds -128 to 127 Fix: use a wider shape or another constant.',
    ]);
  });

  test("a struct's field", () => {
    const found = problems((m, io) => {
      const { pair } = m.wires({ pair: Struct({ low: UInt(4), high: UInt(4) }) });
      pair.set({ low: untyped(io.octet), high: 0 }); // @a
      io.out.set(UInt(8).from(pair));
    });
    expect(found).toEqual([
      '@a: top.pair_low: expected UInt(4), but got UInt(8) Fix: UInt(4) cannot hold all its values, so widen that to UInt(8).',
    ]);
  });

  test('an unknown name of an enum', () => {
    const found = problems((m, io) => {
      const side = m.reg('side', Enum('Side', ['white', 'black']));
      side.set(untyped('red')); // @a
      io.out.set(0);
    });
    expect(found).toEqual([
      '@a: top.side: expected Enum Side(white, black), but got "red" Fix: give one of its names, or another Side.',
    ]);
  });

  test('bits that are not there', () => {
    const found = problems((_, io) => {
      io.out.set(io.octet.slice(4, 8)); // @a
    });
    expect(found).toEqual(['@a: top: UInt(8) has no bits 4 to 11 Fix: stay within its width.']);
  });

  test('a table that its index cannot reach', () => {
    const found = problems((_, io) => {
      io.out.set(lookup(io.go, UInt(8), [1, 2, 3])); // @a
    });
    expect(found).toEqual([
      '@a: top: Bool cannot reach all 3 entries of this table Fix: widen the index or shorten the table.',
    ]);
  });

  test('a range that does not fit', () => {
    const found = problems((_, io) => {
      io.out.set(Bounded.unsigned(io.octet).toSigned(8).asUInt()); // @a
    });
    expect(found).toEqual(['@a: top: a number from 0 to 255 does not fit SInt(8) Fix: use 9 bits or more.']);
  });

  test('an undefined operand', () => {
    const found = problems((_, io) => {
      io.out.set(io.octet.add(untyped(undefined))); // @a
      pack([io.go, untyped(undefined)]); // @b
    });
    expect(found).toEqual([
      '@a: top: expected UInt(8), but got undefined Fix: check the spelling of the port, field or variable that it comes from.',
      '@b: top: expected a value, but got undefined Fix: check the spelling of the port, field or variable that it comes from.',
    ]);
  });

  test('a literal where the width matters', () => {
    const found = problems((_, io) => {
      io.out.set(UInt(8).from(untyped(3))); // @a
    });
    expect(found).toEqual([
      '@a: top: expected a value, but got 3 Fix: give it a shape first, as in UInt(8).of(1).',
    ]);
  });

  test('a shape that was not called', () => {
    const found = problems((m, io) => {
      io.out.set(m.reg('count', untyped(UInt))); // @a
    });
    expect(found).toEqual([
      '@a: top.count: expected a shape, but got a function Fix: give one such as Bool or UInt(8).',
    ]);
  });

  test('a JavaScript operator on a signal', () => {
    const found = problems((_, io) => {
      if (untyped(io.octet) > 3) io.out.set(1); // @a
    });
    expect(found).toEqual([
      '@a: top.octet: a JavaScript operator cannot read UInt(8), which has no value until the circuit runs Fix: use a method such as add(), lt() or eq(), and m.when() or mux() in place of if.',
    ]);
  });

  test('a number as a condition', () => {
    const found = problems((m, io) => {
      io.out.set(0);
      m.when(untyped(io.nibble), () => io.out.set(1)); // @a
    });
    expect(found).toEqual([
      '@a: top: expected Bool, but got UInt(4) Fix: give true, false or a condition, such as x.eq(0) or x.bit(0).',
    ]);
  });
});

describe('drivers', () => {
  test('two drivers', () => {
    const found = problems((_, io) => {
      io.out.set(1); // @a
      io.out.set(2); // @b
    });
    expect(found).toEqual([
      '@b: top.out: two drivers: this assignment always overrides the one at @a Fix: remove one, or put the default first and the other in a when().',
    ]);
  });

  test('an assignment to an input', () => {
    const found = problems((_, io) => {
      io.out.set(0);
      io.octet.set(1); // @a
    });
    expect(found).toEqual([
      '@a: top.octet: two drivers: the parent module drives this signal already Fix: assign a wire of your own instead.',
    ]);
  });

  test("an assignment to an instance's output", () => {
    const found = problems((m, io) => {
      const { b } = m.instance('child', relay, { a: 1 });
      b.set(2); // @a
      io.out.set(b);
    });
    expect(found).toEqual([
      '@a: top.child_b: two drivers: its instance drives this signal already Fix: assign a wire of your own instead.',
    ]);
  });

  test('no driver', () => {
    const found = problems((m) => {
      m.regs({ count: UInt(4) }); // @a
      m.instance('child', relay); // @b
    });
    expect(found).toEqual([
      '@top: top.out: no driver Fix: assign it with set(), or remove it.',
      '@a: top.count: no driver Fix: assign it with set(), or remove it.',
      '@b: top.child_a: no driver Fix: assign it with set(), or remove it.',
    ]);
  });

  test('a path with no assignment', () => {
    const found = problems((m, io) => {
      m.when(io.go, () => {
        io.out.set(1); // @a
      });
    });
    expect(found).toEqual([
      '@a: top.out: some path leaves it with no assignment Fix: set a default before the when(), or add an otherwise().',
    ]);
  });

  test('a loop, through an instance', () => {
    const found = problems((m, io) => {
      const { first } = m.wires({ first: UInt(8) });
      const child = m.instance('child', relay, { a: first }); // @a
      io.out.set(child.b.add(1));
      first.set(io.out.xor(io.out.shl(1)));
    });
    expect(found).toEqual([
      '@a: top.child.a: combinational loop: child.a -> child.b -> out -> first -> child.a Fix: break it with a register, or split a bus whose bits feed each other into separate signals.',
    ]);
  });

  test('= in place of set', () => {
    const found = problems((_, io) => {
      Object.assign(io, { out: io.octet }); // @a
    });
    expect(found).toEqual([
      "@a: top: the body threw a TypeError: Cannot assign to read only property 'out' of object '#<Object>' Fix: check the names on this line, and assign with set(); tsc finds most such mistakes.",
    ]);
  });

  test('an arm after otherwise', () => {
    const found = problems((m, io) => {
      const chain = m.when(io.go, () => io.out.set(1));
      chain.otherwise(() => io.out.set(2));
      chain.otherwise(() => io.out.set(3)); // @a
    });
    expect(found).toEqual([
      '@a: top: this when() has had its otherwise() Fix: put otherwise() last, and once.',
    ]);
  });

  test('a when without a function', () => {
    const found = problems((m, io) => {
      m.when(io.go, untyped(io.out.set(1))); // @a
    });
    expect(found).toEqual([
      '@a: top: a body must be a function Fix: write () => { ... } round its statements.',
    ]);
  });
});

describe('names and modules', () => {
  test('a name used twice', () => {
    const found = problems((m, io) => {
      m.name({ twice: io.go }); // @a
      m.name({ twice: io.go }); // @b
      io.out.set(0);
    });
    expect(found).toEqual(['@b: top.twice: this name is already taken at @a Fix: rename one of the two.']);
  });

  test('a signal outside its module', () => {
    const found = problems((m, io) => {
      const child = defineModule('child', {
        inputs: {},
        outputs,
        body(_, { out }) {
          out.set(io.octet.add(1)); // @a
        },
      });
      io.out.set(m.instance('inner', child).out);
    });
    expect(found).toEqual([
      '@a: top.inner: top.octet is used outside its module Fix: pass it through a port.',
    ]);
  });

  test("the parent's builder in a child", () => {
    const found = problems((m, io) => {
      const child = defineModule('child', {
        inputs: {},
        outputs,
        body(_, { out }) {
          out.set(m.reg('stray', UInt(8))); // @a
        },
      });
      io.out.set(m.instance('inner', child).out);
    });
    expect(found).toEqual([
      "@a: top.inner: the builder or a memory of top is used outside that module's body Fix: use the m that this body was given, and only while the body runs.",
    ]);
  });

  test("a memory's word outside its module", () => {
    const found = problems((m, io) => {
      const word = m.memory('rom', UInt(8), 2).at(0);
      const child = defineModule('child', { inputs: {}, outputs, body: (_, { out }) => out.set(word) }); // @a
      io.out.set(m.instance('inner', child).out);
    });
    expect(found).toEqual(['@a: top.inner: top.rom is used outside its module Fix: pass it through a port.']);
  });

  test('a module that was not called', () => {
    const found = problems((m) => {
      const uncalled = untyped(() => relay);
      m.instance('child', uncalled); // @a
    });
    expect(found).toEqual([
      '@a: top.child: expected a module, but got a function Fix: call it with its parameters.',
    ]);
  });
});

describe('state machines', () => {
  test('an unreachable state', () => {
    const found = problems((m, io) => {
      const states = { idle: { exits: [] }, lost: { exits: [{ goto: 'idle' }] } } as const;
      m.fsm('state', states); // @a
      io.out.set(0);
    });
    expect(found).toEqual([
      '@a: top.state: state "lost" is unreachable Fix: add an exit that leads there, or remove what is not needed.',
    ]);
  });

  test('a goto to an unknown state', () => {
    const found = problems((m) => {
      m.fsm('state', { idle: { exits: [{ goto: untyped('bsy') }] }, busy: { exits: [] } }); // @a
    });
    expect(found).toEqual([
      '@a: top.state: state "idle" goes to "bsy", which is not a state Fix: go to one of idle, busy.',
    ]);
  });

  test('an exit that can never be taken', () => {
    const found = problems((m, io) => {
      m.fsm('state', { idle: { exits: [{ goto: 'idle' }, { if: io.go, goto: 'idle' }] } }); // @a
      io.out.set(0);
    });
    expect(found).toEqual([
      '@a: top.state: state "idle" has an exit after one with no condition Fix: put that one last.',
    ]);
  });

  test('a misspelt key, which would make an exit unconditional', () => {
    const found = problems((m, io) => {
      m.fsm('state', { idle: { exits: [untyped({ when: io.go, goto: 'idle' })] } }); // @a
    });
    expect(found).toEqual([
      '@a: top.state: an exit of state "idle" has the key "when" Fix: use if, do, goto.',
    ]);
  });

  test('an undefined condition', () => {
    const found = problems((m, io) => {
      m.fsm('state', { idle: { exits: [{ if: undefined, goto: 'idle' }] } }); // @a
      io.out.set(0);
    });
    expect(found).toEqual([
      '@a: top.state: expected Bool, but got undefined Fix: check the spelling of the port, field or variable that it comes from.',
    ]);
  });
});
