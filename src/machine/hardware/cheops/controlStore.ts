import { Bool, defineModule, type ModuleDefinition } from '../../../compiler/hdl/index.ts';
import { CONTROL_STORE_WORDS, type Microprogram } from '../../microcode/format.ts';
import { Address, MicroWord, StoreWrite } from './shapes.ts';

const inputs = { write: StoreWrite, fetch: Bool, address: Address };
const outputs = { word: MicroWord };

export function controlStore({ words }: Microprogram): ModuleDefinition<typeof inputs, typeof outputs> {
  return defineModule('control_store', {
    doc: `1K words of 64 bits, which the host may overwrite and a reset leaves alone. Its output register is the
      instruction register.`,
    inputs,
    outputs,
    body(m, { write, fetch, address, word }) {
      const contents = words.map((each) => BigInt(`0x${each}`));
      const store = m.memory('words', MicroWord, CONTROL_STORE_WORDS, { contents, blockRam: true });
      m.when(write.valid, () => store.write(write.address, write.word));
      word.set(store.read('fetched', address, fetch.unless(write.valid)));
    },
  });
}
