import { defineDesign, stockPriorityRule, type PriorityRule } from 'cassius';

/** 3 on the four central squares, falling to 0 on the edge. */
function centrality([file, rank]: string): number {
  const fromEdge = (line: number): number => Math.min(line, 7 - line);
  return Math.min(fromEdge('abcdefgh'.indexOf(file)), fromEdge(Number(rank) - 1));
}

/** The stock order, but among equal victims the one nearest the centre goes first. */
const centreFirst: PriorityRule = {
  victim: (candidate) => 4 * stockPriorityRule.victim(candidate) + centrality(candidate.square),
  aggressor: stockPriorityRule.aggressor,
};

export default defineDesign({ name: 'centreFirst', extends: 'pocket', parts: { priority: centreFirst } });
