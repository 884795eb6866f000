import { addEffort } from '../../../host/verify/cosim.ts';
import { identityOf } from '../../../host/verify/failure.ts';
import { diagram } from '../../../machine/chess/diagram.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import { describeOrigin, type PositionRecord } from '../../../machine/chess/records.ts';
import type { Design } from '../../../machine/design/design.ts';
import { FULL_PHASE } from '../../../machine/evaluation/phase.ts';
import type { EvaluateResult } from '../../../machine/protocol/jobs.ts';
import { mapInOrder } from '../../../platform/inOrder.ts';
import { counted, signed } from '../../../platform/wording/numbers.ts';
import { describeSkipped } from '../collections.ts';
import type { DeviceOptions, Outcome, PositionOptions } from '../command.ts';
import { eachResult } from '../eachResult.ts';
import { describeTime, labelOf } from '../output/figures.ts';
import { JsonList, printJson } from '../output/json.ts';
import { formatRow, formatTable, formatTitles, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { positionsOrStart } from '../positions.ts';
import { describeSetting, withSession } from '../session.ts';

export type EvalOptions = DeviceOptions & PositionOptions;
type Evaluation = EvaluateResult & { readonly record: PositionRecord };

/** More positions than this get a line each, instead of a table of terms. */
const MAX_IN_DETAIL = 10;
const BOARD_WIDTH = 38;
const COLUMNS = [right('score', 6), right('phase'), left('to move'), left('position')];

function detailOf(design: Design, { record, score, phase, terms }: Evaluation): string[] {
  const { position } = record;
  const { tempo } = design;
  const total = (end: 'middlegame' | 'endgame'): string =>
    signed(terms.reduce((sum, term) => sum + term[end], 0));
  const table = formatTable(
    [left("White's advantage"), right('middlegame'), right('endgame')],
    [
      ...design.terms.map(({ name }, at) => [name, signed(terms[at].middlegame), signed(terms[at].endgame)]),
      ['total', total('middlegame'), total('endgame')],
    ],
  );
  const board = diagram(position).split('\n');
  const height = Math.max(board.length, table.length);
  const body = Array.from(
    { length: height },
    (_, at) => (board.at(at) ?? '').padEnd(BOARD_WIDTH) + (table.at(at) ?? ''),
  );
  return [
    ...(record.file || record.id ? [describeOrigin(record)] : []),
    formatFen(position),
    '',
    ...body.map((line) => line.trimEnd()),
    '',
    `Score ${signed(score)} for ${position.turn}, at phase ${phase} (${FULL_PHASE} is a full middlegame).`,
    ...(tempo ? [`That includes ${tempo} for having the move.`] : []),
    '',
  ];
}

function rowOf({ record, score, phase }: Evaluation): string {
  return formatRow(COLUMNS, [signed(score), String(phase), record.position.turn, labelOf(record)]);
}

function jsonOf(design: Design, { record, score, phase, terms }: Evaluation): object {
  const named = Object.fromEntries(design.terms.map(({ name }, at) => [name, terms[at]]));
  return { ...identityOf(record), score, phase, terms: named };
}

export async function run(options: EvalOptions, terminal: Terminal): Promise<Outcome> {
  const { records, count, skipped } = await positionsOrStart(options, terminal);
  const isInDetail = count !== null && count <= MAX_IN_DETAIL;
  return withSession(options, { jobs: count, needs: 'evaluate' }, terminal, async (session) => {
    const { design, device, setting } = session;
    const results = new JsonList();
    let cycles: number | null = null;
    if (!options.json) terminal.printHeading(`Static scores of ${describeSetting(setting)}`);
    if (!options.json && !isInDetail) terminal.printTable([formatTitles(COLUMNS)]);
    const evaluations = mapInOrder(records, device.capacity, async (record) => ({
      ...(await device.run({ kind: 'evaluate', position: record.position })),
      record,
    }));
    const positions = await eachResult(
      terminal,
      { label: 'Evaluating', total: count },
      evaluations,
      (result) => {
        cycles = addEffort(cycles, result.cycles);
        if (options.json) results.add(jsonOf(design, result));
        else terminal.print(...(isInDetail ? detailOf(design, result) : [rowOf(result)]));
      },
    );
    const timing = session.timing();
    if (!options.json) terminal.print(...describeSkipped(skipped()));
    if (options.json)
      await printJson(terminal, { ...setting, positions, skipped: skipped(), cycles, ...timing, results });
    else if (!isInDetail) {
      terminal.print(
        '',
        `${counted(positions, 'position')}; ${describeTime(cycles, timing)}. --json gives each term.`,
      );
    }
    return 'passed';
  });
}
