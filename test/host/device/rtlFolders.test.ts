import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EmittedFolder } from '../../../src/host/device/rtl/emittedFolder.ts';
import { readRtl } from '../../../src/host/device/rtl/readRtl.ts';
import { folderWith } from './support.ts';

describe('an emitted folder', () => {
  test("loses the files that are no longer wanted, but never a user's own or an edited one", () => {
    const folder = folderWith({ 'mine.v': 'mine' });
    new EmittedFolder(folder).write({ 'kept.v': '1', 'stale.v': '1', 'edited.v': '1' });
    writeFileSync(join(folder, 'edited.v'), 'edited');
    new EmittedFolder(folder).write({ 'kept.v': '2' });
    expect(readdirSync(folder).sort()).toEqual(['edited.v', 'emitted.json', 'kept.v', 'mine.v']);
    expect(readFileSync(join(folder, 'kept.v'), 'utf8')).toBe('2');
  });

  test.for(['design.json', 'emitted.json'])("is not written at all over a user's %s", (name) => {
    const folder = folderWith({ [name]: '{}' });
    expect(() => new EmittedFolder(folder).write({ 'a.v': '', 'design.json': 'resolved' })).toThrow(
      `Will not replace ${join(folder, name)}: it is not a file that Cassius wrote.`,
    );
    expect(readdirSync(folder)).toEqual([name]);
  });
});

describe('readRtl', () => {
  const PORTS =
    'clk, rst, s_axis_tdata, s_axis_tvalid, s_axis_tready, m_axis_tdata, m_axis_tvalid, m_axis_tready';
  const module = (name: string, body = '') => `module ${name} (${PORTS});\n${body}\nendmodule\n`;
  const emitted = {
    'rtl/files.f': '\ufeffmy_link.v\r\nmy_core.v\r\n',
    'rtl/my_link.v': module('my_link', '// part of my_core'),
    'rtl/my_core.v': module('my_core', 'my_link link ();'),
    'rtl/unlisted.v': module('unlisted'),
    'rtl/design.json': '{}',
  };

  test('finds the top, the prefix and the design', () => {
    const folder = join(folderWith(emitted), 'rtl');
    expect(readRtl(folder)).toEqual({
      top: 'my_core',
      prefix: 'my',
      designFile: join(folder, 'design.json'),
      sourceMapFile: null,
      defines: {},
      paths: ['my_link.v', 'my_core.v'].map((name) => join(folder, name)),
      unchecked: [{ path: join(folder, 'unlisted.v'), cause: 'files.f does not list it' }],
      inputs: expect.arrayContaining([join(folder, 'files.f'), join(folder, 'my_link.v')]),
      files: { 'my_link.v': emitted['rtl/my_link.v'], 'my_core.v': emitted['rtl/my_core.v'] },
    });
  });

  test("reads a wrapper's list, with its macros and includes, and each file once", () => {
    const folder = folderWith({
      ...emitted,
      'wrap.f':
        '// mine\n+define+A=2+B -DC=3\n+incdir+inc\nsrc/the wrapper.v\n"src/my_core.v" # twin\n-f rtl/files.f',
      'inc/widths.vh': '`define W 8\n`include "widths.vh"',
      'src/the wrapper.v': `\`include "widths.vh"\n${module('wrapper', 'my_core core ();')}`,
      'src/my_core.v': '',
    });
    const rtl = readRtl(join(folder, 'rtl'), { filelist: join(folder, 'wrap.f'), defines: { C: '4' } });
    expect(rtl).toMatchObject({ top: 'wrapper', prefix: 'my', defines: { A: '2', B: '1', C: '4' } });
    expect(Object.keys(rtl.files)).toEqual(['the_wrapper.v', 'my_core.v', 'my_link.v', '_my_core.v']);
    expect(rtl.files['the_wrapper.v']).toMatch(/^`define W 8\n+module wrapper/);
  });

  test('a module that the top does not use is not counted as checked, unless a macro may name it', () => {
    const folder = folderWith({
      'a.v': module('a', '`PART part ();'),
      'b.v': 'module b; endmodule',
      'c.v': 'module c; endmodule',
    });
    const { paths, unchecked } = readRtl(folder, { defines: { PART: 'c' } });
    expect(paths).toEqual([join(folder, 'a.v'), join(folder, 'c.v')]);
    expect(unchecked).toEqual([{ path: join(folder, 'b.v'), cause: 'a uses none of its modules' }]);
  });

  test('two forms of a module that an `ifdef chooses between are no duplicate', () => {
    const text = `\`ifdef FAST\n${module('a')}\`else\n${module('a')}\`endif\n`;
    expect(readRtl(folderWith({ 'a.v': text })).top).toBe('a');
  });

  test.for([
    [
      { 'a.v': module('a'), 'b.v': module('a') },
      {},
      /The module a is defined twice, in .*a\.v and in .*b\.v/,
    ],
    [{}, {}, /Cannot read Verilog from .*: no such file or folder/],
    [emitted, {}, /There is no Verilog in .* Did you mean .*rtl\?/],
    [{ 'files.f': '\ngone.v' }, {}, /files\.f:2: there is no gone\.v/],
    [{ 'files.f': '-y lib' }, {}, /files\.f:1: -y is not supported/],
    [{ 'files.f': '-f files.f' }, {}, /the file list includes itself/],
    [{ 'a.v': module('a') + module('b') }, {}, /The top module could be a or b/],
    [{ 'a.v': 'module a; endmodule' }, {}, /No top module in .* has the core's ports/],
    [{ 'a.v': module('a') }, { top: 'b' }, /no module "b". Modules with the core's ports: a/],
    [{ 'a.v': module('a').replace('rst', 'reset') }, { top: 'a' }, /a lacks the ports rst\./],
    [{ 'a.v': module('a') }, { defines: { 'a b': '1' } }, /"a b" cannot be the name of a Verilog macro/],
  ] as [Record<string, string>, object, RegExp][])(
    'names the cause of mistake %#',
    ([files, options, message]) => {
      const error = expect.objectContaining({ name: 'InputError', message: expect.stringMatching(message) });
      expect(() => readRtl(folderWith(files), options)).toThrow(error);
    },
  );
});
