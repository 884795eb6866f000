import { Bool } from '../../../compiler/hdl/index.ts';
import { probesOf } from '../../../compiler/hdl/probes.ts';
import { CONTROL, coverageEvent } from '../../ports/probes.ts';
import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

const { extending } = probesOf(CONTROL.path, { extending: Bool });
const values = { makes: CONTROL.step.make, depth: CONTROL.probe.depth };

export const checkExtension = defineOption({
  name: 'checkExtension',
  doc: 'A reply to check costs no depth.',
  settings: {},
  circuit,
  twin,
  events: [
    coverageEvent('a check is extended', extending, values, ({ makes, depth }) => makes === 1 && depth > 0),
  ],
});
