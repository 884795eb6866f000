import { availableParallelism } from 'node:os';
import { loadDesign } from '../../../host/device/designFile.ts';
import { readRtl, rtlOf } from '../../../host/device/rtl.ts';
import { describeCounterexample } from '../../../host/verify/prove/counterexample.ts';
import { type ProofResult, proofsOf, prove, signalsLacking } from '../../../host/verify/prove/prove.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { mapInOrder } from '../../../platform/inOrder.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { checkedOf, describeChecked, warnOfUnchecked } from '../output/checkedVerilog.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';

export interface ProveOptions extends GlobalOptions {
  readonly rtl?: string;
  readonly native?: boolean;
  readonly only?: 'generator' | 'board';
}

function printResult({ name, module, statement, counterexample }: ProofResult, terminal: Terminal): void {
  const verdict = counterexample ? terminal.paint('red', 'FAILS') : terminal.paint('green', 'holds');
  terminal.print(`${verdict}  ${name} (${module}): ${statement}`);
  if (!counterexample) return;
  terminal.print('', ...describeCounterexample(counterexample).map((line) => line && `  ${line}`), '');
}

function verdictOf(total: number, failures: number, terminal: Terminal): string {
  return failures > 0
    ? `${terminal.paint('red', 'FAIL')} A board breaks ${failures} of ${counted(total, 'proof')}.`
    : `${terminal.paint('green', 'PASS')} All ${counted(total, 'proof')} hold, for every board.`;
}

export async function run(options: ProveOptions, terminal: Terminal): Promise<Outcome> {
  const { json, native, threads = availableParallelism() } = options;
  const saved = options.rtl === undefined ? undefined : readRtl(options.rtl);
  const design = await loadDesign(options.design ?? saved?.designFile ?? DEFAULT_PRESET);
  const { name } = design.parameters;
  const rtl = saved ?? rtlOf(design);
  const checked = checkedOf(rtl);
  if (saved) warnOfUnchecked(saved, terminal);
  const unproved: string[] = [];
  const proofs = proofsOf(design).filter((proof) => {
    if (options.only && options.only !== (proof.sequence ? 'board' : 'generator')) return false;
    const lacking = saved ? signalsLacking(proof, saved) : [];
    if (lacking.length === 0) return true;
    terminal.warn(`"${proof.name}" is not proved, since this Verilog has no ${lacking[0]}. Emit it again.`);
    unproved.push(proof.name);
    return false;
  });
  if (!json) {
    terminal.printHeading(
      `Proofs about the ${options.only ?? 'generator and the board'} of ${options.rtl ?? name}`,
    );
    terminal.print(...describeChecked(checked), '');
  }

  const stop = new AbortController();
  const settings = { prefix: saved?.prefix ?? undefined, native, signal: stop.signal };
  const results: ProofResult[] = [];
  terminal.progress.start('Proving', proofs.length);
  const pending = mapInOrder(proofs, threads, (proof) =>
    prove(proof, rtl, settings).finally(() => terminal.progress.advance()),
  );
  try {
    for await (const result of pending) {
      results.push(result);
      if (!json) printResult(result, terminal);
    }
  } finally {
    stop.abort();
    terminal.progress.stop();
  }

  const failures = results.filter(({ holds }) => !holds).length;
  if (json) await printJson(terminal, { design: name, ...checked, proofs: results, unproved });
  else
    terminal.print(
      ...unproved.map((each) => `NOT PROVED  ${each}`),
      '',
      verdictOf(results.length, failures, terminal),
    );
  return failures > 0 ? 'failed' : 'passed';
}
