import { Bool, defineModule, fires, Vec } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { FrameEntry, Frames } from './bytes.ts';
import { coreAfter, CoreNumber, eachCore, PerCore } from './perCore.ts';

export function merger(
  cores: number,
): ModuleDefinition<{ offers: Shape<PerCore<Frames>> }, { replies: typeof Frames }> {
  return defineModule('merger', {
    doc: `Gives the line to one core after another, each time for a whole frame. A core that has begun a reply
      needs nothing from the others to finish it, so they never wait for ever.`,
    inputs: { offers: PerCore(cores, Frames) },
    outputs: { replies: Frames },
    body(m, { offers, replies }) {
      const sources = eachCore(offers);
      const { turn } = m.regs({ turn: CoreNumber(cores) });
      const { hasEntry, entry } = m.name({
        hasEntry: Vec(cores, Bool)
          .of(sources.map(({ valid }) => valid))
          .at(turn),
        entry: Vec(cores, FrameEntry)
          .of(sources.map(({ data }) => data))
          .at(turn),
      });
      const { frameEnds } = m.name({ frameEnds: fires(replies).and(entry.ends) });
      const passOn = (): void => turn.set(coreAfter(turn, cores));

      const state = m.fsm('state', {
        look: {
          exits: [
            { if: hasEntry, goto: 'send' },
            { do: passOn, goto: 'look' },
          ],
        },
        send: {
          doc: 'A list of moves has gaps while the next move is found. The core keeps the line through them.',
          exits: [{ if: frameEnds, do: passOn, goto: 'look' }],
        },
      });

      replies.valid.set(state.is('send').and(hasEntry));
      replies.data.set(entry);
      sources.forEach(({ ready }, number) => ready.set(state.is('send').and(turn.eq(number), replies.ready)));
    },
  });
}
