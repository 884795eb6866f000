/** Scripts that build a folder with a user's own tools. Each stops, with no bitstream, if timing is missed. */
import type { Verilog } from '../../verilog/emit.ts';
import { mappingScript } from '../targets.ts';
import {
  bitstreamName,
  type Chip,
  chipArguments,
  type Ecp5Chip,
  type Ice40Chip,
  STEM,
  type Xc7Chip,
} from './chip.ts';

export const BUILD_SCRIPT = 'build.sh';

export interface Project {
  readonly verilog: Verilog;
  /** The name of their file. */
  readonly constraints: string;
  readonly clockMHz: number;
}

function shellScript(chip: Chip, comment: string, commands: readonly string[]): string {
  const start = [
    '#!/bin/sh',
    `# ${comment}`,
    'set -e',
    'cd "$(dirname "$0")"',
    `rm -f ${bitstreamName(chip)}`,
  ];
  return `${[...start, ...commands].join('\n')}\n`;
}

const LATTICE = {
  ice40: { pins: '--pcf', routed: '--asc', extension: 'asc', packer: 'icepack' },
  ecp5: { pins: '--lpf', routed: '--textcfg', extension: 'config', packer: 'ecppack' },
} as const;

function latticeScripts(chip: Ice40Chip | Ecp5Chip, project: Project): Record<string, string> {
  const { verilog, constraints, clockMHz } = project;
  const { pins, routed, extension, packer } = LATTICE[chip.family];
  const synthesis = [
    ...Object.keys(verilog.files).map((name) => `read_verilog ${name}`),
    ...mappingScript(chip.family, verilog),
    `synth_${chip.family} -run check: -json ${STEM}.json`,
  ];
  const routing = [...chipArguments(chip), '--json', `${STEM}.json`, pins, constraints, '--freq', clockMHz];
  return {
    'synth.ys': `${synthesis.join('\n')}\n`,
    [BUILD_SCRIPT]: shellScript(chip, 'For the YoWASP builds of these tools, set TOOL_PREFIX=yowasp-.', [
      '"${TOOL_PREFIX}yosys" -q -s synth.ys',
      `"\${TOOL_PREFIX}nextpnr-${chip.family}" ${routing.join(' ')} ${routed} ${STEM}.${extension}`,
      `"\${TOOL_PREFIX}${packer}" ${STEM}.${extension} ${bitstreamName(chip)}`,
    ]),
  };
}

function vivadoScripts(chip: Xc7Chip, { verilog, constraints }: Project): Record<string, string> {
  const commands = [
    ...Object.keys(verilog.files).map((name) => `read_verilog ${name}`),
    `read_xdc ${constraints}`,
    `synth_design -top ${verilog.top} -part ${chip.part}`,
    'opt_design',
    'place_design',
    'route_design',
    'report_utilization -file utilization.txt',
    'report_timing_summary -file timing.txt',
    'set slack [get_property SLACK [get_timing_paths -max_paths 1 -setup]]',
    'if {$slack < 0} {',
    '  puts "Timing is missed by [expr {-$slack}] ns. Run cassius bitstream again with a lower --clock."',
    '  exit 1',
    '}',
    `write_bitstream -force ${bitstreamName(chip)}`,
  ];
  return {
    'build.tcl': `${commands.join('\n')}\n`,
    [BUILD_SCRIPT]: shellScript(chip, 'Needs Vivado on PATH.', ['vivado -mode batch -source build.tcl']),
  };
}

/** Text by file name. */
export function buildScripts(chip: Chip, project: Project): Record<string, string> {
  return chip.family === 'xc7' ? vivadoScripts(chip, project) : latticeScripts(chip, project);
}
