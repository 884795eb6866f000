import { elaborate, type ModuleDefinition } from '../../compiler/hdl/index.ts';
import { emitVerilog, type EmitOptions, type Verilog } from '../../compiler/verilog/emit.ts';

/** A module and all that it instantiates as Verilog-2005, one module a file. */
export function toVerilog(definition: ModuleDefinition, options: EmitOptions = {}): Verilog {
  return emitVerilog(elaborate(definition), options);
}
