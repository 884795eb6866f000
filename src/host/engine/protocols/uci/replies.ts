/** Writes UCI's `option`, `info` and `bestmove`. */
import { outlookOf } from '../../../../machine/protocol/scores.ts';
import type { Decision, EngineOption, Totals, Variation } from '../../engine.ts';
import { EMPTY_STRING } from './commands.ts';

export const NO_MOVE = 'bestmove 0000';

function detailsOf(option: EngineOption): string {
  switch (option.type) {
    case 'button':
      return 'button';
    case 'check':
      return `check default ${option.default}`;
    case 'spin':
      return `spin default ${option.default} min ${option.min} max ${option.max}`;
    case 'combo':
      return [`combo default ${option.default}`, ...option.choices].join(' var ');
    case 'string':
    case 'file':
      return `string default ${option.default || EMPTY_STRING}`;
  }
}

export function optionLine(option: EngineOption): string {
  return `option name ${option.name} type ${detailsOf(option)}`;
}

/** Nothing if the search stopped before it had a score. */
function scoreOf(value: number, bound: Variation['bound']): string[] {
  const { score, mate } = outlookOf(value);
  if (score === null && mate === null) return [];
  return [
    mate === null ? `score cp ${score}` : `score mate ${mate}`,
    ...(bound === 'exact' ? [] : [`${bound}bound`]),
  ];
}

function totalsOf({ nodes, elapsedMs }: Totals): string {
  const nps = Math.round((1000 * nodes) / Math.max(1, elapsedMs));
  return `nodes ${nodes} nps ${nps} time ${Math.round(elapsedMs)}`;
}

export function variationLine(variation: Variation): string {
  const { depth, rank, score, bound, tableFill, moves } = variation;
  return [
    `info depth ${depth} multipv ${rank}`,
    ...scoreOf(score, bound),
    `${totalsOf(variation)} hashfull ${Math.round(tableFill)}`,
    ...(moves.length > 0 ? ['pv', ...moves] : []),
  ].join(' ');
}

/** The search's last `info`: the best line, as last reported if that was for the same move, with the final totals. */
function summaryOf(decision: Decision, best: Variation | undefined): string {
  const { nodes, elapsedMs, bestMove, score, depth, fromBook } = decision;
  if (fromBook) return 'info string book move';
  if (bestMove === null) return ['info depth 0', ...scoreOf(score, 'exact')].join(' ');
  if (depth === 0) return `info ${totalsOf(decision)}`;
  if (best?.moves[0] === bestMove && best.score === score)
    return variationLine({ ...best, nodes, elapsedMs });
  return variationLine({ ...decision, rank: 1, bound: 'exact', tableFill: best?.tableFill ?? 0 });
}

export function decisionLines(decision: Decision, best: Variation | undefined): string[] {
  const { bestMove, ponderMove } = decision;
  const answer =
    bestMove === null ? NO_MOVE : `bestmove ${bestMove}${ponderMove ? ` ponder ${ponderMove}` : ''}`;
  return [summaryOf(decision, best), answer];
}
