/**
 * Yosys's own models of a family's cells. They choose clock edges and modes at run time, which a simulator of
 * one clock cannot follow, so each is folded for the parameters and the constant pins of its use.
 */
import { InputError } from '../../../platform/errors.ts';
import type { SynthesisTarget } from '../targets.ts';
import { runYosys, type YosysOptions } from '../yosys.ts';
import { isConstant, type MappedCell, vector, wireOf } from './mappedCell.ts';

const LIBRARIES: Readonly<Record<SynthesisTarget, string>> = {
  'virtex-e': 'xilinx',
  xc7: 'xilinx',
  ice40: 'ice40',
  ecp5: 'ecp5',
};

const PREFIX = 'gate_';

/** In Yosys's JSON a number is binary digits, and text that could be taken for one ends in a blank. */
function parameterText(value: string): string {
  if (!/^[01xz]+$/.test(value)) return JSON.stringify(value.replace(/ $/, ''));
  return `${value.length}'b${value.replace(/[xz]/g, '0')}`;
}

export class LibraryModels {
  /** The name of each distinct form of a cell, by the text of its module. */
  private readonly forms = new Map<string, string>();

  constructor(private readonly target: SynthesisTarget) {}

  /** An instance of the cell's form, whose ports are the cell's pins that are not constant. */
  instantiate({ name, json }: MappedCell): string {
    const ports: string[] = [];
    const wires: string[] = [];
    const connections = Object.entries(json.connections).map(([port, bits]) => {
      const inner = bits.map(wireOf).map((wire, index) => {
        if (isConstant(wire)) return wire;
        ports.push(`${json.port_directions?.[port] ?? 'input'} ${port}_${index}`);
        wires.push(wire);
        return `${port}_${index}`;
      });
      return `.${port}(${inner.length > 0 ? vector(inner) : ''})`;
    });
    const settings = Object.entries(json.parameters).map(
      ([key, value = '']) => `.${key}(${parameterText(value)})`,
    );
    const head = settings.length > 0 ? `${json.type} #(${settings.join(', ')})` : json.type;
    const text = `(${ports.join(', ')});\n  ${head} model (${connections.join(', ')});\nendmodule\n`;
    const form = this.forms.get(text) ?? `${PREFIX}${json.type.replace(/\W/g, '_')}_${this.forms.size}`;
    this.forms.set(text, form);
    return `${form} ${name} (${wires.join(', ')});`;
  }

  /** Plain Verilog for every form that was instantiated. */
  async verilog(options: YosysOptions): Promise<string> {
    if (this.forms.size === 0) return '';
    const script = [
      `read_verilog -defer +/${LIBRARIES[this.target]}/cells_sim.v`,
      'read_verilog forms.v',
      // Without a top, Yosys would elaborate the whole library.
      'hierarchy -top every_form',
      'delete every_form',
      'proc',
      'flatten',
      `select ${PREFIX}*`,
      // Otherwise the unused enable of a LUT RAM's read port would be set to zero.
      'memory_collect',
      'setundef -undriven -zero -init',
      'opt -purge',
      'write_verilog -noattr -selected',
    ];
    const modules = [...this.forms].map(([text, form]) => `module ${form} ${text}`);
    const instances = [...this.forms.values()].map((form) => `${form} ${form} ();`);
    const files = { 'forms.v': [...modules, 'module every_form;', ...instances, 'endmodule', ''].join('\n') };
    const { stdout } = await runYosys({ script, files }, options);
    const unfolded = /^ {2}(\w+) (?:#\([^;]*\) )?model \(/m.exec(stdout);
    if (unfolded) throw new InputError(`The netlist has a ${unfolded[1]}, of which Cassius has no model.`);
    return stdout;
  }
}
