import { any, Bool, choose, defineModule, fires, Vec } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { Frames } from './bytes.ts';
import { CoreNumber, eachCore, PerCore } from './perCore.ts';

type Dealer = ModuleDefinition<
  { requests: typeof Frames; answered: Shape<Vec<Bool>> },
  { dealt: Shape<PerCore<Frames>>; hasWork: Shape<Bool> }
>;

export function dealer(cores: number): Dealer {
  return defineModule('dealer', {
    doc: 'Hands each request, whole and in the order of the queue, to the first core that has none.',
    inputs: { requests: Frames, answered: Vec(cores, Bool) },
    outputs: { dealt: PerCore(cores, Frames), hasWork: Bool },
    portDocs: {
      answered: 'A bit for each core: its reply has just gone, and it is free again.',
      hasWork: 'Some request is queued or not yet answered.',
    },
    body(m, { requests, answered, dealt, hasWork }) {
      const { occupied, chosen } = m.regs({ occupied: Vec(cores, Bool), chosen: CoreNumber(cores) });
      const free = occupied.items.map((isOccupied) => isOccupied.not());
      const { firstFree, canDeal, frameEnds } = m.name({
        firstFree: choose(
          CoreNumber(cores),
          free.map((isFree, number) => [isFree, number]),
          0,
        ),
        canDeal: requests.valid.and(any(free)),
        frameEnds: fires(requests).and(requests.data.ends),
      });
      const claim = (): void => {
        chosen.set(firstFree);
        occupied.setAt(firstFree, true);
      };

      answered.items.forEach((isDone, number) => m.when(isDone, () => occupied.at(number).set(false)));
      const state = m.fsm('state', {
        wait: { exits: [{ if: canDeal, do: claim, goto: 'deal' }] },
        deal: { exits: [{ if: frameEnds, goto: 'wait' }] },
      });

      // Every core sees the bytes, and only the chosen one is told that they are valid.
      const takers = eachCore(dealt).map((core, number) => {
        const isChosen = state.is('deal').and(chosen.eq(number));
        core.valid.set(isChosen.and(requests.valid));
        core.data.set(requests.data);
        return isChosen.and(core.ready);
      });
      requests.ready.set(any(takers));
      hasWork.set(requests.valid.or(...occupied.items));
    },
  });
}
