/** A design's circuit for the explorer and for `trace`, compiled once and then cached. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { HdlError } from '../../../../compiler/hdl/problems.ts';
import { absoluteDesign, loadDesign } from '../../../../host/device/designFile.ts';
import type { Design } from '../../../../machine/design/design.ts';
import { cached } from '../../../../platform/cache.ts';
import { InputError } from '../../../../platform/errors.ts';
import { packageRoot } from '../../../../platform/files.ts';
import type { Circuit, Listing } from '../../../explorer/circuit/circuit.ts';
import { compileCircuit } from '../../../explorer/circuit/compileCircuit.ts';

export interface LoadedCircuit {
  /** A preset's name, or a file's absolute path. */
  readonly source: string;
  readonly design: Design;
  readonly circuit: Circuit;
}

const IMPORTS = /^(import\b[^;]*;\s*)+/m;

/** The source that a stack frame names, less its imports. Compiled code of ours has its TypeScript in src/. */
function listingOf(frame: string): Listing {
  const loaded = frame.replace(/\?[^/\\]*$/, '');
  const [top, ...rest] = relative(packageRoot, loaded).split(sep);
  const own = ['src', 'dist'].includes(top) ? ['src', ...rest].join('/').replace(/\.js$/, '.ts') : null;
  const path = own === null ? loaded : join(packageRoot, own);
  const text = existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : '';
  return { file: own ?? basename(path), text: text.replace(IMPORTS, '') };
}

function compiled(design: Design): Circuit {
  try {
    return compileCircuit(design);
  } catch (error) {
    throw error instanceof HdlError ? new InputError(error.message, { cause: error }) : error;
  }
}

export async function loadCircuit(nameOrPath: string): Promise<LoadedCircuit> {
  const design = await loadDesign(nameOrPath);
  const source = absoluteDesign(nameOrPath);
  const key = { kind: 'explorer-circuit', code: import.meta.url, inputs: [design.parameters, packageRoot] };
  // A user's own code may change in ways that the parameters do not show.
  const circuit = design.parameters.ownParts ? compiled(design) : await cached(key, () => compiled(design));
  const squares = Object.entries(circuit.squares).map(
    ([array, module]) => [array, { ...module, typescript: listingOf(module.typescript.file) }] as const,
  );
  return { source, design, circuit: { ...circuit, squares: Object.fromEntries(squares) } };
}
