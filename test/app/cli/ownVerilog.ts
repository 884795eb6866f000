import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../../host/device/support.ts';
import { cassius } from './support.ts';

export const QUICK_CHECK = ['--fen', 'startpos', '--check', 'moves'];

/** The smallest core, in the folder `core` beside these files. Gives the path of a file there. */
export async function coreBeside(files: Record<string, string> = {}) {
  const folder = folderWith(files);
  await cassius(['emit', '--design', 'belle-1976', '--out', join(folder, 'core')]);
  return (name: string) => join(folder, name);
}

/** It spoils every reply unless `MASK` is 0. */
const WRAPPER = `
module wrapper (
    input wire clk, input wire rst,
    input wire [7:0] s_axis_tdata, input wire s_axis_tvalid, output wire s_axis_tready,
    output wire [7:0] m_axis_tdata, output wire m_axis_tvalid, input wire m_axis_tready
);
  wire [7:0] data;
  assign m_axis_tdata = data ^ \`MASK;
  cassius_core core (
      .clk(clk), .rst(rst), .s_axis_tdata(s_axis_tdata), .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready),
      .m_axis_tdata(data), .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready)
  );
endmodule
`;

/** `including` makes the wrapper's first lines, and the flags, from the path of the file that it is to include. */
export async function expectEditSeen(
  device: string,
  including: (path: string) => [string, ...string[]],
  name = 'config.vh',
) {
  const config = join(folderWith(), '..', name);
  const [lines, ...flags] = including(config);
  const at = await coreBeside({
    'wrapper.v': lines + WRAPPER,
    'list.f': `wrapper.v\n+incdir+${join(config, '..')}`,
  });
  const args = [
    'cosim',
    '--rtl',
    at('core'),
    '--filelist',
    at('list.f'),
    '--device',
    device,
    ...flags,
    ...QUICK_CHECK,
  ];
  writeFileSync(config, "`define MASK 8'd0\n");
  expect(await cassius(args)).toMatchObject({ status: 0 });
  writeFileSync(config, "`define MASK 8'd1\n");
  expect(await cassius(args)).toMatchObject({ status: 1 });
}

export const BY_MACRO = (path: string): [string, ...string[]] => [
  '`include `CONFIG\n',
  '--define',
  `CONFIG="${path}"`,
];
export const BY_RELATIVE_MACRO = (): [string] => ['`define CONFIG "config.vh"\n`include `CONFIG\n'];
/** Only the tool's own preprocessor can tell what this names. */
export const BY_BUILT_NAME = (path: string): [string] => [
  `\`define NAME(x) \`"x.vh\`"\n\`include \`NAME(${path.slice(0, -3)})\n`,
];
