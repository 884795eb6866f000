/** What the options keep for each node. It all goes on one stack, since a block RAM for each field would be mostly empty. */
import { bitsFor, type Like, mux, pack, Struct, UInt, type Value } from '../../../compiler/hdl/index.ts';
import { assign, shapeOf } from '../../../compiler/hdl/shape.ts';
import {
  type ControllerSignals,
  type OptionContext,
  type Services,
  staticLimit,
} from '../../options/circuit.ts';
import { MAX_MOVES_TRIED } from '../../signals/frame.ts';
import { plyStack } from '../../signals/moves.ts';

interface Field {
  readonly name: string;
  readonly register: Value;
  readonly fresh: Value;
  readonly next: Value;
}

export class OptionFrames {
  private readonly fields: Field[] = [];

  constructor(private readonly control: ControllerSignals) {}

  add<V extends Value>(name: string, register: V, { fresh, next }: Record<'fresh' | 'next', Like<V>>): void {
    const shape = shapeOf(register);
    this.fields.push({ name, register, fresh: shape.of(fresh), next: shape.of(next) });
  }

  /** Once every field has been added. */
  build(): void {
    const { fields } = this;
    const { m, step } = this.control;
    if (fields.length === 0) return;
    const Fields = Struct(Object.fromEntries(fields.map(({ name, register }) => [name, shapeOf(register)])));
    const stacked = m.wire('stacked', Fields.from(pack(fields.map(({ next }) => next))));
    const parent = plyStack(m, 'optionFrames', stacked, step);
    for (const { name, register, fresh } of fields) {
      m.when(step.start.or(step.make), () => assign(register, fresh))
        .elseWhen(step.unmake, () => assign(register, parent[name]))
        .otherwise(() => assign(register, stacked[name]));
    }
  }
}

export function progressOf(context: OptionContext): Services['progress'] {
  const { m, step, node, childScore, weighsChild, facts } = context;
  const { movesBefore } = m.regs({ movesBefore: UInt(bitsFor(MAX_MOVES_TRIED)) }, { reset: false });
  // The controller weighs the same child again in each cycle that it waits for a move.
  const counts = weighsChild.and(m.delay('justReturned', step.unmake)).or(facts.passedOver);
  const { movesTried, hadEscape } = m.name({
    movesTried: mux(counts.and(movesBefore.ne(MAX_MOVES_TRIED)), movesBefore.add(1), movesBefore),
    hadEscape: node.best.ge(staticLimit(m, -1)),
  });
  const hasEscape = m.wire('hasEscape', hadEscape.or(weighsChild.and(childScore.ge(staticLimit(m, -1)))));
  context.frameField('movesBefore', movesBefore, { fresh: 0, next: movesTried });
  return { now: { movesTried, hasEscape }, before: { movesTried: movesBefore, hasEscape: hadEscape } };
}
