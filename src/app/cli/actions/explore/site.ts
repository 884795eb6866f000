/** The explorer as one HTML file that holds everything, so that it works from any path and from no server. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DISTINCT_PRESETS, PRESETS } from '../../../../machine/design/presets.ts';
import { packageRoot } from '../../../../platform/files.ts';
import { el, Markup, textOf, type Content } from '../../../../platform/wording/markup.ts';
import { packCircuit } from '../../../explorer/circuit/packing.ts';
import { EXERCISES } from '../../../explorer/workshop/course/course.ts';
import { sheetOf } from '../exercises/sheets.ts';
import { pageScript, workerScript, workshopScript } from './bundles.ts';
import { loadCircuit, type LoadedCircuit } from './circuits.ts';

export const SITE_FILE = 'index.html';
/** In the order of the cascade. */
const STYLES = ['base', 'top', 'stage', 'foot', 'workshop', 'narrow'];

export interface Site {
  /** The designs that the page offers; it opens with the first. */
  readonly designs: readonly string[];
  readonly html: string;
}

function asset(name: string): string {
  return readFileSync(join(packageRoot, 'src/app/explorer/page', name), 'utf8').replaceAll('\r\n', '\n');
}

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** The browser itself then refuses any other script, and any request to anywhere. Only the workshop's workers use `eval`. */
function securityPolicy(script: string, style: string): string {
  const scripts = `script-src ${hashSource(script)} 'unsafe-eval'`;
  // A browser styles what is typed into the editor, before the editor draws it again.
  const styles = `style-src ${hashSource(style)}; style-src-attr 'unsafe-inline'`;
  return `default-src 'none'; ${scripts}; ${styles}; worker-src blob: data:; img-src data:`;
}

/** A user's design may bear a preset's name. */
function namesOf(loaded: readonly LoadedCircuit[]): string[] {
  return loaded.map(({ source, circuit: { name } }) =>
    source !== name && PRESETS.some((preset) => preset.name === name) ? `${name} (yours)` : name,
  );
}

export async function buildSite(design: string, onProgress: (message: string) => void): Promise<Site> {
  const loaded: LoadedCircuit[] = [];
  for (const source of new Set([design, ...DISTINCT_PRESETS.map(({ name }) => name)])) {
    onProgress(`Compiling ${source}`);
    loaded.push(await loadCircuit(source));
  }
  onProgress('Bundling the page');
  const [script, worker, workshop, packed] = await Promise.all([
    pageScript(),
    workerScript(loaded),
    workshopScript(),
    Promise.all(loaded.map(({ circuit }) => packCircuit(circuit))),
  ]);
  const designs = namesOf(loaded);
  const style = STYLES.map((name) => asset(`styles/${name}.css`)).join('');
  const sheets = Object.fromEntries(EXERCISES.map((exercise) => [exercise.id, sheetOf(exercise)]));
  const data = { type: 'text/plain' };
  const slots: Record<string, Content> = {
    policy: el('meta', { 'http-equiv': 'Content-Security-Policy', content: securityPolicy(script, style) }),
    style: el('style', {}, new Markup(style)),
    scripts: [
      packed.map((text, index) => el('script', { ...data, 'data-design': designs[index] }, text)),
      el('script', { ...data, id: 'reference-worker' }, Buffer.from(worker).toString('base64')),
      el('script', { ...data, id: 'workshop-worker' }, Buffer.from(workshop).toString('base64')),
      el('div', { id: 'sheets', hidden: true }, JSON.stringify(sheets)),
      el('script', {}, new Markup(script)),
    ],
  };
  const html = asset(SITE_FILE).replace(/<!-- slot: (\w+) -->/g, (_, name: string) => textOf(slots[name]));
  return { designs, html };
}
