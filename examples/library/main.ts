import { openCore, type CoreOptions } from 'cassius';
import { analyse } from './analyse.ts';

const [fen = '6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1', device] = process.argv.slice(2);

const core = await openCore({ design: 'pocket', device: device as CoreOptions['device'] });
try {
  console.log((await analyse(core, fen)).join('\n'));
} finally {
  await core.close();
}
