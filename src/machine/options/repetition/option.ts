import { Bool } from '../../../compiler/hdl/index.ts';
import { AnyUInt, probesOf } from '../../../compiler/hdl/probes.ts';
import { CONTROL, coverageEvent } from '../../ports/probes.ts';
import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

const wires = probesOf(CONTROL.path, { state_enter_if_repeated: Bool, trail: { distance: AnyUInt } });
const draws = wires.state_enter_if_repeated;
const values = { distance: wires.trail.distance, ply: CONTROL.probe.ply };

export const repetition = defineOption({
  name: 'repetition',
  doc: 'Score a position as drawn if the line or the game has had it.',
  settings: {
    enPassant: { isFlag: true, doc: 'No position repeats one in which a pawn could take en passant.' },
  },
  circuit,
  twin,
  reasons: {
    comparing: 'Compares the key with an earlier one.',
    repeated: 'The position has occurred before, so it is a draw.',
  },
  events: [
    coverageEvent('a repetition within the search', draws, values, (now) => now.distance <= now.ply),
    coverageEvent("a repetition of the game's history", draws, values, (now) => now.distance > now.ply),
  ],
});
