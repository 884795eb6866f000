/** Follows the core's probes beside the reference's events, up to the first that differs. */
import type { Probe } from '../../../compiler/hdl/probes.ts';
import type { Signal, Simulator } from '../../../compiler/simulator/simulator.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import { pieceLetter } from '../../../machine/chess/pieces.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { findUciMove, play } from '../../../machine/chess/rules.ts';
import { describeMove, uciToSan } from '../../../machine/chess/san.ts';
import { SQUARE_NAMES, SQUARES } from '../../../machine/chess/squares.ts';
import type { Design } from '../../../machine/design/design.ts';
import { hasState } from '../../../machine/evaluation/statefulModule.ts';
import { SEARCHER, STOCK_CONTROL } from '../../../machine/hardware/search/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import type { SearchJob } from '../../../machine/protocol/jobs.ts';
import { type NodeEntered, type NodeLeft, ReferenceEngine } from '../../../machine/reference/engine.ts';
import { afterPass, NULL_MOVE } from '../../../machine/reference/hooks.ts';
import { describeExactScore, evaluationDifferences } from '../differences.ts';
import type { Difference } from '../failure.ts';
import { fieldsOf, inCore, type ProbedCore } from '../probes/probedCore.ts';
import type { Divergence } from './explanation.ts';

type SearchEvent = NodeEntered | NodeLeft;

/** The reference's events are held in memory, so a longer search is followed only this far. */
export const MAX_FOLLOWED_NODES = 200_000;

const { probe } = CONTROL;
const BOARD = SEARCHER.board.position.board;
const EVALUATION = [SEARCHER.evaluator.score, SEARCHER.evaluator.phase, SEARCHER.evaluator.terms];
const IN_EACH_CYCLE = [
  ...[probe.entered, probe.left, probe.ply, probe.move.from, probe.move.to, probe.move.promotion],
  ...[probe.depth, probe.alpha, probe.beta, probe.score, STOCK_CONTROL.standingPat, CONTROL.evaluation.ready],
];

export const FOLLOWED_SIGNALS = [...IN_EACH_CYCLE, ...EVALUATION, BOARD].map(inCore);

/** A node that both searches are in, with what the core's board and evaluator showed there. */
interface OpenNode extends NodeEntered {
  readonly number: number;
  readonly board: bigint;
  evaluation?: bigint[];
}

const signed16 = (bits: number): number => (bits << 16) >> 16;

function isSame(a: SearchEvent, b: SearchEvent | undefined): boolean {
  if (a.ply !== b?.ply) return false;
  if ('score' in a || 'score' in b) return 'score' in a && 'score' in b && a.score === b.score;
  return a.move === b.move && a.depth === b.depth && a.alpha === b.alpha && a.beta === b.beta;
}

function describeEvent(position: Position, event: SearchEvent | undefined): string {
  if (!event) return 'goes no further';
  if ('score' in event) return `returns ${describeExactScore(event.score)} from ply ${event.ply}`;
  const { move, ply, depth, alpha, beta } = event;
  const step = move === NULL_MOVE ? 'passes' : `plays ${describeMove(position, move)}`;
  const deed = move === null ? 'enters the root' : `${step} into ply ${ply}`;
  return `${deed}, with depth ${depth} and the window ${alpha} to ${beta}`;
}

function boardDifferences({ board }: Position, packed: bigint): string[] {
  const held = fieldsOf(packed, 4, SQUARES.length);
  const name = (piece: number): string =>
    piece === 0 ? 'nothing' : (pieceLetter(piece) ?? `the code ${piece}`);
  return SQUARES.filter((square) => held[square] !== board[square]).map(
    (square) =>
      `the core has ${name(held[square])} on ${SQUARE_NAMES[square]}, in place of ${name(board[square])}`,
  );
}

export class DivergenceFinder {
  /** The cycle of the last event on which both agreed. */
  lastAgreement: number | null = null;
  private readonly engine: ReferenceEngine;
  private readonly expected: SearchEvent[] = [];
  private readonly isCutShort: boolean;
  private agreed = 0;
  private nodes = 0;
  private open: OpenNode[] = [];
  private stray?: { readonly event: SearchEvent; readonly cycle: number };

  constructor(
    private readonly core: ProbedCore,
    private readonly design: Design,
    private readonly job: SearchJob,
  ) {
    const note = (event: SearchEvent): void => void this.expected.push(event);
    const nodeLimit = Math.min(job.nodeLimit ?? Infinity, MAX_FOLLOWED_NODES);
    this.engine = new ReferenceEngine(design);
    const { nodes } = this.engine.run(
      { ...job, nodeLimit },
      { observer: { nodeEntered: note, nodeLeft: note } },
    );
    this.isCutShort = nodes === MAX_FOLLOWED_NODES;
  }

  /** Whether the core has done all that there is to compare it with, though the search goes on. */
  get isOutrun(): boolean {
    return this.isCutShort && this.agreed === this.expected.length;
  }

  watch(simulator: Simulator): () => void {
    const peek = (wire: Probe): bigint => simulator.peek(this.core.pathOf(inCore(wire)));
    const handleOf = (wire: Probe): Signal => simulator.signal(this.core.pathOf(inCore(wire)));
    const [entered, left, ply, from, to, promotion, depth, alpha, beta, score, standingPat, isReady] =
      IN_EACH_CYCLE.map(handleOf);
    const rst = simulator.signal('rst');
    const [appraising, leavesEarly] = [STOCK_CONTROL.appraising, STOCK_CONTROL.leavesEarly].map((wire) =>
      this.core.has(inCore(wire)) ? handleOf(wire) : undefined,
    );
    let leftEarly: OpenNode | undefined;
    const move = (): string =>
      from.get() === to.get()
        ? NULL_MOVE
        : SQUARE_NAMES[from.get()] +
          SQUARE_NAMES[to.get()] +
          (promotion.get() ? pieceLetter(promotion.get()).toLowerCase() : '');
    const enter = (): void => {
      const window = { alpha: signed16(alpha.get()), beta: signed16(beta.get()) };
      const event = { ply: ply.get(), move: ply.get() === 0 ? null : move(), depth: depth.get(), ...window };
      if (this.agrees(event, simulator.cycle))
        this.open.push({ ...event, number: ++this.nodes, board: peek(BOARD) });
    };
    return () => {
      if (leftEarly) {
        // Its evaluation is out only now, and the turn has passed back, which complements the score.
        const [complement, ...parts] = EVALUATION.map(peek);
        [leftEarly.evaluation, leftEarly] = [[~complement, ...parts], undefined];
      }
      if (this.stray || this.isOutrun) return;
      // A job that is reset in its course starts again.
      if (rst.get()) return void ([this.agreed, this.nodes, this.open] = [0, 0, []]);
      if (entered.get()) enter();
      const node = this.open.at(-1);
      if (node && isReady.get() && (standingPat.get() || appraising?.get()))
        node.evaluation ??= EVALUATION.map(peek);
      if (leavesEarly?.get()) leftEarly = node;
      if (left.get() && this.agrees({ ply: ply.get(), score: signed16(score.get()) }, simulator.cycle))
        this.open.pop();
    };
  }

  /** Once the replay is over. Null if the searches agree; an aborted one may stop anywhere. */
  divergence(mayStopEarly: boolean): Divergence | null {
    const next = this.expected.at(this.agreed);
    if (!this.stray && (mayStopEarly || !next)) return null;
    const moves = this.open.flatMap(({ move }) => move ?? []);
    const san: string[] = [];
    const position = moves.reduce((before, uci) => {
      san.push(uci === NULL_MOVE ? 'pass' : uciToSan(before, uci));
      if (uci === NULL_MOVE) return afterPass(before);
      const move = findUciMove(before, uci);
      return move ? play(before, move) : before;
    }, this.job.position);
    const node = this.open.at(-1);
    const { depth, alpha, beta } = node ?? (this.expected[0] as NodeEntered);
    return {
      node: node?.number ?? 1,
      cycle: this.stray?.cycle ?? this.lastAgreement ?? 0,
      ...{ moves, san, fen: formatFen(position), depth, alpha, beta },
      core: describeEvent(position, this.stray?.event),
      model: describeEvent(position, next),
      differences: node
        ? [...this.differencesAt(position, node), ...this.twinDifferencesAt(position, node)]
        : [],
    };
  }

  private agrees(event: SearchEvent, cycle: number): boolean {
    if (this.stray || !isSame(event, this.expected.at(this.agreed))) {
      this.stray ??= { event, cycle };
      return false;
    }
    this.agreed++;
    this.lastAgreement = cycle;
    return true;
  }

  /** A term's twin that has lost its place in the search differs from itself, given the position afresh. */
  private twinDifferencesAt(position: Position, { number }: OpenNode): Difference[] {
    const { engine, design, job } = this;
    const stateful = design.terms.filter(hasState);
    if (stateful.length === 0) return [];
    let [entered, followed] = [0, engine.run({ kind: 'evaluate', position })];
    const fresh = followed;
    const nodeEntered = (): void => void (++entered === number && (followed = engine.evaluate()));
    engine.run({ ...job, nodeLimit: number }, { observer: { nodeEntered, nodeLeft() {} } });
    return stateful.flatMap((term) => {
      const [was, is] = [followed, fresh].map(({ terms }) =>
        Object.values(terms[design.terms.indexOf(term)]).join('/'),
      );
      const message = `the twin of the term ${term.name} has ${was} after these moves, but ${is} on loading the position`;
      return was === is ? [] : [{ check: 'eval' as const, message }];
    });
  }

  /** These are the values within the search, so they show faults in what is updated move by move. */
  private differencesAt(position: Position, { board, evaluation }: OpenNode): Difference[] {
    const onBoard = boardDifferences(position, board).map((message) => ({
      check: 'board' as const,
      message,
    }));
    if (!evaluation) return onBoard;
    const [score, phase, packed] = evaluation;
    const names = this.design.terms.map(({ name }) => name);
    const halves = fieldsOf(packed, 16, 2 * names.length).map(signed16);
    const terms = names.map((_, index) => ({
      middlegame: halves[2 * index],
      endgame: halves[2 * index + 1],
    }));
    const expected = this.engine.run({ kind: 'evaluate', position });
    const actual = { ...expected, score: signed16(Number(score)), phase: Number(phase), terms };
    const inTerms = evaluationDifferences(names, expected, actual);
    return [...onBoard, ...inTerms.map((message) => ({ check: 'eval' as const, message }))];
  }
}
