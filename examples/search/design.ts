import { defineDesign } from 'cassius';
import { plainController } from './controller.ts';
import { plainSearch } from './twin.ts';

export default defineDesign({
  name: 'plainSearch',
  extends: 'pocket',
  search: { killers: false },
  parts: { controller: { module: plainController, twin: plainSearch } },
});
