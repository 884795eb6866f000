import { Bool, UInt, Vec } from 'cassius/hdl';

export const arbiterPorts = {
  inputs: { priorities: Vec(8, UInt(3)) },
  outputs: { found: Bool, winner: UInt(3) },
};
