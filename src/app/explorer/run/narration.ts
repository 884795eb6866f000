/** What happens in a cycle, in words. */
import { uciToSan } from '../../../machine/chess/san.ts';
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import type { ArrayState } from '../signals/generatorMap.ts';
import { squaresIn } from '../signals/signals.ts';
import { numberText, plural, scoreText } from '../words.ts';
import type { Moment } from './moment.ts';
import type { Run } from './run.ts';

export function describeOutcome({ outcome, request, record }: Run): string {
  if (outcome === null) return 'Still searching.';
  const cycles = plural(outcome.cycles, 'cycle');
  if (request.depth === null) return `Done: ${plural(record.listed.length, 'legal move')} in ${cycles}.`;
  const { status, bestMove, score, nodes } = outcome;
  const move = bestMove === null ? 'no move' : uciToSan(request.position, bestMove);
  const start = status === 'done' ? 'Done' : 'Stopped at the node limit';
  return `${start}: ${move}, score ${scoreText(score)}, after ${plural(nodes, 'node')} and ${cycles}.`;
}

function searchEvents({ run, cycle, node, makes, lists }: Moment): (string | false)[] {
  const { move, ply, alpha, beta, score } = node;
  const isSearch = run.request.depth !== null;
  const [enters, leaves] = [node.enteredAt === cycle, node.leftAt === cycle && !node.isIllegal];
  const returned = node.isCutOff
    ? `Cut-off: ${scoreText(score)} reaches beta, ${scoreText(beta)}`
    : `The node returns ${scoreText(score)}`;
  return [
    move !== null && cycle === node.madeAt + 1 && `${move} is on the board, and may yet be illegal.`,
    node.leftAt === cycle && node.isIllegal && `${move} is illegal, and is taken back.`,
    enters && isSearch && `Enters a node at ply ${ply}, window (${scoreText(alpha)}, ${scoreText(beta)}).`,
    enters && !isSearch && (move === null ? 'The position is legal.' : `${move} is legal, and is unmade.`),
    leaves && isSearch && `${returned}${move === null ? '' : `; ${move} is unmade`}.`,
    leaves && !isSearch && move === null && 'No move is left.',
    lists !== null && `Lists ${lists}.`,
    makes !== null && `Makes ${makes}.`,
  ];
}

function arrayEvent(
  { seeks, isHeeded, choice, superPiece, question, found }: ArrayState,
  { isQuiescent }: Moment,
): string | false {
  if (!isHeeded || choice === null) return false;
  if (seeks === 'danger') {
    const squares = squaresIn(found).map((square) => SQUARE_NAMES[square]);
    return `${question} ${squares.length === 0 ? 'No' : `Yes, from ${squares.join(', ')}`}.`;
  }
  const sought =
    superPiece === null
      ? isQuiescent
        ? 'victim to capture'
        : 'victim'
      : `aggressor for ${SQUARE_NAMES[superPiece]}`;
  if (choice.winner === null) return `No ${sought} is left.`;
  const rivals = numberText(squaresIn(choice.asking).length);
  return `Next ${sought}: ${SQUARE_NAMES[choice.winner]}${rivals === '1' ? '' : `, best of ${rivals}`}.`;
}

export function narrate(moment: Moment): string {
  if (moment.isOver) return describeOutcome(moment.run);
  const events = [
    ...searchEvents(moment),
    ...moment.generator.arrays.toReversed().map((array) => arrayEvent(array, moment)),
  ];
  const told = events.filter((event) => event !== false).join(' ');
  return told || `Waits in ${moment.state}${moment.transition?.guard ? `: ${moment.transition.guard}` : ''}.`;
}
