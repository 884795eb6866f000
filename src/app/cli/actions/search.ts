import { addEffort } from '../../../host/verify/cosim.ts';
import { identityOf } from '../../../host/verify/failure.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { uciToSan } from '../../../machine/chess/san.ts';
import type { SearchResult } from '../../../machine/protocol/jobs.ts';
import { describeScore, outlookOf } from '../../../machine/protocol/scores.ts';
import { mapInOrder } from '../../../platform/inOrder.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import { describeSkipped } from '../collections.ts';
import type { DeviceOptions, Outcome, PositionOptions } from '../command.ts';
import { eachResult } from '../eachResult.ts';
import { describeSpeed, labelOf, optional, warnOfOverflow } from '../output/figures.ts';
import { JsonList, printJson } from '../output/json.ts';
import { type Column, formatRow, formatTitles, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { positionsOrStart } from '../positions.ts';
import { describeSetting, type Session, type Timing, withSession } from '../session.ts';

export interface SearchOptions extends DeviceOptions, PositionOptions {
  readonly depth: number;
  readonly nodes?: number;
}

type Search = SearchResult & { readonly record: PositionRecord };

function cyclesPerNode({ cycles, nodes }: { cycles: number | null; nodes: number }): number | null {
  return cycles === null || Number.isNaN(cycles) || nodes === 0 ? null : cycles / nodes;
}

class Totals {
  nodes = 0;
  movesMade: number | null = null;
  cycles: number | null = null;
  stopped = 0;
  /** The search with the most cycles a node. */
  worst: Search | null = null;

  add(search: Search): void {
    this.nodes += search.nodes;
    this.movesMade = addEffort(this.movesMade, search.movesMade);
    this.cycles = addEffort(this.cycles, search.cycles);
    this.stopped += Number(search.status !== 'done');
    if ((cyclesPerNode(search) ?? 0) > ((this.worst && cyclesPerNode(this.worst)) ?? 0)) this.worst = search;
  }
}

function columnsOf({ device, model }: Session): Column[] {
  const effort = device === model ? [] : [right('cycles', 13), right('a node')];
  return [left('move', 7), right('score', 11), right('nodes', 12), ...effort, left('position')];
}

function cellsOf(search: Search): string[] {
  const { record, bestMove, score, nodes, cycles, status } = search;
  const effort = cycles === null ? [] : [grouped(cycles), cyclesPerNode(search)?.toFixed(2) ?? '-'];
  return [
    bestMove === null ? '-' : uciToSan(record.position, bestMove),
    describeScore(score),
    grouped(nodes),
    ...effort,
    labelOf(record) + (status === 'done' ? '' : '  (stopped)'),
  ];
}

function jsonOf({ record, bestMove, score, nodes, movesMade, cycles, status }: Search): object {
  return { ...identityOf(record), bestMove, ...outlookOf(score), nodes, movesMade, cycles, status };
}

function summaryOf(positions: number, totals: Totals, timing: Timing): string[] {
  const { nodes, movesMade, cycles, stopped, worst } = totals;
  const speed = describeSpeed(cycles, timing, nodes, 'nodes');
  const lines = [`${counted(positions, 'position')}, ${counted(nodes, 'node')}; ${speed}.`];
  if (worst && cyclesPerNode(totals) !== null) {
    const mean = `${cyclesPerNode(totals)?.toFixed(2)} cycles a node, with ${optional(movesMade)} moves made`;
    const most = `; the worst is ${cyclesPerNode(worst)?.toFixed(2)}, in ${labelOf(worst.record)}`;
    lines.push(`${mean}${positions > 1 ? most : ''}.`);
  }
  if (stopped > 0) {
    lines.push(
      `${counted(stopped, 'search', 'searches')} stopped at --nodes, with the best root move finished by then.`,
    );
  }
  return lines;
}

function jsonOfTotals(totals: Totals): object {
  const { nodes, movesMade, cycles, worst } = totals;
  return {
    nodes,
    movesMade,
    cycles,
    cyclesPerNode: cyclesPerNode(totals),
    worst: Number.isNaN(cycles)
      ? null
      : worst && { ...identityOf(worst.record), cyclesPerNode: cyclesPerNode(worst) },
  };
}

export async function run(options: SearchOptions, terminal: Terminal): Promise<Outcome> {
  const { depth, nodes: nodeLimit, json } = options;
  const { records, count, skipped } = await positionsOrStart(options, terminal);
  return withSession(options, { jobs: count, depth, needs: 'search' }, terminal, async (session) => {
    const { device, setting } = session;
    const [results, totals, columns] = [new JsonList(), new Totals(), columnsOf(session)];
    if (!json) {
      terminal.printHeading(`Search to depth ${depth} by ${describeSetting(setting)}`);
      terminal.printTable([formatTitles(columns)]);
    }
    const searches = mapInOrder(records, device.capacity, async (record) => ({
      ...(await device.run({ kind: 'search', position: record.position, depth, nodeLimit })),
      record,
    }));
    const positions = await eachResult(terminal, { label: 'Searching', total: count }, searches, (search) => {
      totals.add(search);
      if (json) results.add(jsonOf(search));
      else terminal.print(formatRow(columns, cellsOf(search)));
    });
    const timing = session.timing();
    warnOfOverflow(totals.cycles, terminal);
    if (json)
      await printJson(terminal, {
        ...setting,
        depth,
        positions,
        skipped: skipped(),
        ...jsonOfTotals(totals),
        ...timing,
        results,
      });
    else terminal.print('', ...describeSkipped(skipped()), ...summaryOf(positions, totals, timing));
    return 'passed';
  });
}
