/** What happens in a cycle, in words. */
import { isInCheck, legalMoves } from '../../../machine/chess/rules.ts';
import { uciToSan } from '../../../machine/chess/san.ts';
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { OPTIONS } from '../../../machine/options/options.ts';
import { NULL_MOVE } from '../../../machine/reference/hooks.ts';
import { grouped, counted } from '../../../platform/wording/numbers.ts';
import type { ArrayState } from '../signals/generatorMap.ts';
import { squaresIn } from '../signals/signals.ts';
import { scoreText } from '../words.ts';
import type { Moment } from './moment.ts';
import type { Run } from './run.ts';

export function describeOutcome({ outcome, request, record }: Run): string {
  if (outcome === null) return 'Still searching.';
  const cycles = counted(outcome.cycles, 'cycle');
  if (
    record.root.children.every(({ isIllegal, move }) => isIllegal || move === NULL_MOVE) &&
    legalMoves(request.position).length === 0
  )
    return `Done: ${isInCheck(request.position) ? 'checkmate' : 'stalemate'}. No legal move was found, in ${cycles}.`;
  if (request.depth === null) return `Done: ${counted(record.listed.length, 'legal move')} in ${cycles}.`;
  const { status, bestMove, score, nodes } = outcome;
  const move = bestMove === null ? 'no move' : uciToSan(request.position, bestMove);
  const start = status === 'done' ? 'Done' : 'Stopped at the node limit';
  return `${start}: ${move}, score ${scoreText(score)}, after ${counted(nodes, 'node')} and ${cycles}.`;
}

/** Why the search takes an exit, by the name of its guard. */
const REASONS = new Map([
  ['sureCutOff', 'The sums are so high that the node need not wait for their blend.'],
  ...OPTIONS.flatMap(({ reasons = {} }) => Object.entries(reasons)),
]);

function searchEvents({ run, cycle, node, makes, skips, lists, transition }: Moment): (string | false)[] {
  const { ply, alpha, beta, score } = node;
  const isPass = node.move === NULL_MOVE;
  const move = isPass ? 'the pass' : node.move;
  const isSearch = run.request.depth !== null;
  const [enters, leaves] = [node.enteredAt === cycle, node.leftAt === cycle && node.index >= 0];
  const returned = node.isCutOff
    ? `Cut-off: ${scoreText(score)} reaches beta, ${scoreText(beta)}`
    : `The node returns ${scoreText(score)}`;
  return [
    move !== null &&
      !isPass &&
      cycle === node.madeAt + 1 &&
      `${move} is on the board, and may yet be illegal.`,
    node.leftAt === cycle && node.isIllegal && `${move} is illegal, and is taken back.`,
    enters && isSearch && `Enters a node at ply ${ply}, window (${scoreText(alpha)}, ${scoreText(beta)}).`,
    enters && !isSearch && (move === null ? 'The position is legal.' : `${move} is legal, and is unmade.`),
    REASONS.get(transition?.guard ?? '') ?? false,
    leaves && isSearch && `${returned}${move === null ? '' : `; ${move} is unmade`}.`,
    leaves && !isSearch && move === null && 'No move is left.',
    lists !== null && `Lists ${lists}.`,
    skips !== null && `Skips ${skips}.`,
    makes !== null && (makes === NULL_MOVE ? 'Passes.' : `Makes ${makes}.`),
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
  const rivals = grouped(squaresIn(choice.asking).length);
  return `Next ${sought}: ${SQUARE_NAMES[choice.winner]}${rivals === '1' ? '' : `, best of ${rivals}`}.`;
}

export function narrate(moment: Moment): string {
  if (moment.isOver) return describeOutcome(moment.run);
  const events = [
    moment.generator.machinery?.narration ?? false,
    ...searchEvents(moment),
    ...moment.generator.arrays.toReversed().map((array) => arrayEvent(array, moment)),
  ];
  const told = events.filter((event) => event !== false).join(' ');
  return told || `Waits in ${moment.state}${moment.transition?.guard ? `: ${moment.transition.guard}` : ''}.`;
}
