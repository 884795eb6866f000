import type { Assembly } from '../wasm/assembly.ts';
import type { Code } from '../wasm/code.ts';
import type { LaneCount, Program } from './program.ts';

/** Completes a program from the indexes of its two functions. */
export function finishProgram(
  assembly: Assembly,
  lanes: LaneCount,
  { settle, clock }: Record<'settle' | 'clock', number>,
  signals: Program['signals'],
): Program {
  const waited = assembly.allocate(4);
  const [address, limit] = [0, 1];
  const isLow = (code: Code): Code =>
    lanes === 1
      ? code.get(address).load(1, 0).op('i64.eqz')
      : code.get(address).load(16, 0).op('v128.any_true', 'i32.eqz');
  const wait = assembly.define((code) => {
    code.storeAt(4, waited, () => code.i64(0));
    code.while(
      () =>
        isLow(code.call(settle)).loadAt(4, waited).op('i32.wrap_i64').get(limit).op('i32.lt_u', 'i32.and'),
      () => code.call(clock).storeAt(4, waited, () => code.loadAt(4, waited).i64(1).op('i64.add')),
    );
  }, 2);
  return { lanes, wasm: assembly.encode({ settle, clock, wait }), signals, waited };
}
