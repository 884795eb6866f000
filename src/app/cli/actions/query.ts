import { addEffort } from '../../../host/verify/cosim.ts';
import { identityOf } from '../../../host/verify/failure.ts';
import { colourOf, EMPTY } from '../../../machine/chess/pieces.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { squareNumber } from '../../../machine/chess/squares.ts';
import type { QueryResult } from '../../../machine/protocol/jobs.ts';
import { mapInOrder } from '../../../platform/inOrder.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { describeSkipped } from '../collections.ts';
import type { DeviceOptions, Outcome, PositionOptions } from '../command.ts';
import { eachResult } from '../eachResult.ts';
import { describeTime, labelOf } from '../output/figures.ts';
import { JsonList, printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';
import { positionsOrStart } from '../positions.ts';
import { describeSetting, withSession } from '../session.ts';
import { type ParsedQuery, describeFilter, type FilterFlags, parseQuery } from './queryWords.ts';

export type QueryOptions = DeviceOptions & PositionOptions & FilterFlags;
type Answer = QueryResult & { readonly record: PositionRecord };

const DEFAULT_DESIGN = 'cheops';

function findingOf({ isYesOrNo }: ParsedQuery, { squares }: Answer): object {
  return isYesOrNo ? { answer: squares.length > 0, squares } : { squares };
}

/** The array answers only for the side to move, which a bare "none" would hide. */
function whyNone({ question, square }: ParsedQuery, { position: { board, turn } }: PositionRecord): string {
  if (square === null) return '';
  const piece = board[squareNumber(square)];
  const isMovers = piece !== EMPTY && colourOf(piece) === turn;
  if (question === 'targets') return isMovers ? '' : ` (${turn} is to move, and has no piece on ${square})`;
  return isMovers ? ` (${turn} is to move, and its own piece is on ${square})` : '';
}

function textOf(asking: ParsedQuery, { squares, record }: Answer): string {
  if (asking.isYesOrNo) return squares.length > 0 ? `yes, on ${squares.join(' ')}` : 'no';
  return squares.join(' ') || `none${whyNone(asking, record)}`;
}

export async function run(options: QueryOptions, terminal: Terminal): Promise<Outcome> {
  const asking = parseQuery(options.files, options);
  const { question, square, filter, isYesOrNo, files } = asking;
  const { records, count, skipped } = await positionsOrStart({ ...options, files }, terminal);
  const design = options.design ?? DEFAULT_DESIGN;
  return withSession({ ...options, design }, { jobs: count, needs: 'query' }, terminal, async (session) => {
    const { device, setting } = session;
    const title = isYesOrNo ? 'Any capture' : `The ${question} of ${square ?? 'the whole board'}`;
    if (!options.json)
      terminal.printHeading(`${title}, among ${describeFilter(filter)}, by ${describeSetting(setting)}`);
    const answers = mapInOrder(records, device.capacity, async (record) => ({
      ...(await device.run({ kind: 'query', position: record.position, question, square, filter })),
      record,
    }));
    const results = new JsonList();
    const totals: Record<'cycles' | 'operations', number | null> = { cycles: null, operations: null };
    let first: Answer | undefined;
    const positions = await eachResult(terminal, { label: 'Asking', total: count }, answers, (answer) => {
      const { record, cycles, operations } = answer;
      first ??= answer;
      totals.cycles = addEffort(totals.cycles, cycles);
      totals.operations = addEffort(totals.operations, operations);
      if (options.json) results.add({ ...identityOf(record), ...findingOf(asking, answer), operations });
      else terminal.print(`${count === 1 ? '' : `${labelOf(record)}: `}${textOf(asking, answer)}`);
    });
    const timing = session.timing();
    if (options.json) {
      const asked = { question: isYesOrNo ? 'any-capture' : question, square, filter };
      const finding = first && positions === 1 ? findingOf(asking, first) : {};
      await printJson(terminal, {
        ...setting,
        ...asked,
        ...finding,
        positions,
        skipped: skipped(),
        ...totals,
        ...timing,
        results,
      });
    } else {
      const operations =
        totals.operations === null ? '' : `, ${counted(totals.operations, 'array operation')}`;
      terminal.print(
        '',
        ...describeSkipped(skipped()),
        `${counted(positions, 'position')}${operations}; ${describeTime(totals.cycles, timing)}.`,
      );
    }
    return 'passed';
  });
}
