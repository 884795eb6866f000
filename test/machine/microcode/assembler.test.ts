import { describe, expect, test } from 'vitest';
import { helloOf, resolveDesign } from '../../../src/machine/design/design.ts';
import { assemble, routine } from '../../../src/machine/microcode/assembler.ts';
import { listingOf } from '../../../src/machine/microcode/listing.ts';

const HALT = { halt: 'done' } as const;
const idle = routine({ start: [HALT] });
const withPerft = (perft: unknown) =>
  resolveDesign({ extends: 'cheops', microcode: { routines: { perft } } });

test('a program is a jump to each routine and then the routines, each with labels of its own', () => {
  const perft = routine({
    start: [{ a: -2, to: 'x' }],
    loop: [
      { push: true, a: 'x', b: 0, alu: 'inc', to: 'x', count: true, unless: 'equal', goto: 'loop' },
      { charm: 'attackers', a: 'theirKing', b: 25, board: 'unmake', if: 'found', call: 'start' },
      { halt: 'invalid' },
    ],
  });
  expect(listingOf(assemble({ moves: idle, perft, search: idle, query: idle }))).toMatchInlineSnapshot(`
    "     0  0400000000040000  goto start
         1  0400000000050000  goto perft.start
         2  0400000000090000  goto search.start
         3  04000000000a0000  goto query.start
    start:
         4  1400000000000000  halt done
    perft.start:
         5  000050000000fffe  x := -2
    loop:
         6  044054015c060000  count; push x; x := inc(x); unless equal(x, 0) goto loop
         7  0948800280050019  attackers(theirKing, 25); unmake; if found call perft.start
         8  b400000000000000  halt invalid
    search.start:
         9  1400000000000000  halt done
    query.start:
        10  1400000000000000  halt done
    "
  `);
});

describe('mistakes', () => {
  test.for([
    [{ goto: 'nowhere' }, 'there is no label "nowhere"'],
    [{ goto: 'listNext' }, 'there is no label "listNext"'],
    [{ jump: 'start' }, 'there is no field "jump"'],
    [{ board: 'undo' }, 'board must be one of none, make, unmake, not "undo"'],
    [{ halt: 'running' }, 'halt must be one of done, aborted, nodeLimit, invalid, not "running"'],
    [{ count: 1 }, 'count must be true, or left out'],
    [{ to: 'x' }, 'it reads bus A, so it needs the field a'],
    [{ a: 'x', alu: 'add', to: 'x' }, 'it reads bus B, so it needs the field b'],
    [{ a: 1, b: 2, alu: 'add', to: 'x' }, 'a word holds one constant, not 1 and 2'],
    [{ a: 65536, to: 'x' }, '65536 does not fit 16 bits'],
    [{ a: -32769, to: 'x' }, '-32769 does not fit 16 bits'],
    [{ a: 0.5, to: 'x' }, '0.5 does not fit 16 bits'],
    [{ goto: 'start', return: true }, 'goto and return cannot go together'],
    [{ if: 'found', unless: 'found', goto: 'start' }, 'if and unless cannot go together'],
    [{ if: 'found', count: true }, 'a condition needs one of goto, call, dispatch, return, halt'],
    [{ a: 'pop', call: 'start' }, 'the push-down list takes one push, pop, call or return a cycle'],
    [{ a: 0, charm: 'scan', to: 'move' }, 'scan and the ALU cannot both write the move register'],
    [{ a: 0, b: 'x', charm: 'nextMove', board: 'make' }, 'the board must stand still for nextMove'],
  ] as const)('%j', ([instruction, problem]) => {
    expect(() => withPerft({ start: [{ count: true }, instruction, HALT] })).toThrow(
      expect.objectContaining({
        name: 'DesignError',
        message: `microcode.routines.perft.start[1]: ${problem}`,
      }),
    );
  });

  test.for([
    [{}, 'perft: it runs on past its last instruction'],
    [{ start: [HALT], end: [] }, 'perft: it runs on past its last instruction'],
    [{ start: [{ if: 'found', halt: 'done' }] }, 'perft: it runs on past its last instruction'],
    [{ 'two words': [HALT] }, 'perft.two words: a label is a camelCase name'],
    [{ start: new Array(1024).fill(HALT) }, /perft: it ends at word 10\d\d, and the store holds 1024$/],
    [[HALT], 'perft: must be an object'],
    [{ start: HALT }, 'perft.start: must be a list of microinstructions'],
    [{ start: [null] }, 'perft.start[0]: must be a microinstruction'],
  ] as const)('in a whole routine: %#', ([perft, problem]) => {
    expect(() => withPerft(perft)).toThrow(problem);
  });

  test('are all reported at once', () => {
    expect(() => withPerft({ start: [{ to: 'x' }, { goto: 'end' }] })).toThrow(/\[0\].*\n.*\[1\]/);
  });
});

test("microcode changes the program's id and not the hash, and a saved design keeps it", () => {
  const stock = resolveDesign({ extends: 'cheops' });
  const others = [
    withPerft({ start: [{ count: true }], end: [HALT] }),
    resolveDesign({ extends: 'cheops', microcode: { values: { knight: 301 } } }),
  ];
  for (const design of others) {
    expect(design.hash).toBe(stock.hash);
    expect(helloOf(design).program).not.toBe(helloOf(stock).program);
    expect(resolveDesign(JSON.parse(JSON.stringify(design.parameters))).microcode).toEqual(design.microcode);
  }
});

test.for([
  [{ extends: 'pocket', microcode: {} }, 'microcode'],
  [{ extends: 'cheops', evaluator: {} }, 'evaluator'],
  [{ extends: 'cheops', cores: 2 }, 'cores'],
  [{ extends: 'belle-1976', search: { killers: true } }, 'search.killers'],
  [{ extends: 'cheops', parts: { terms: [] } }, 'parts.terms: the cheops architecture has no such part'],
] as const)('an architecture refuses the options of another: %j', ([description, place]) => {
  expect(() => resolveDesign(description)).toThrow(place);
});
