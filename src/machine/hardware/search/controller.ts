import { any, Bool, choose, defineModule, mux } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape, UInt } from '../../../compiler/hdl/index.ts';
import type { SearchRules } from '../../design/searchSchema.ts';
import type { Exits } from '../../options/circuit.ts';
import { asksFor } from '../../options/options.ts';
import { controllerPorts, type ControllerPorts } from '../../ports/controllerPorts.ts';
import { Score } from '../../signals/chess.ts';
import {
  Bar,
  childFrame,
  Forecast,
  Frame,
  isDrawn,
  isQuietMove,
  matedScore,
  NO_SCORE,
  rootFrame,
} from '../../signals/frame.ts';
import { Outcome } from '../../signals/job.ts';
import { Move, Ply, plyStack, shorten, ShortMove } from '../../signals/moves.ts';
import { ReplayedMove, Steering } from '../../signals/steering.ts';
import { additionsOf } from './additions.ts';
import { earlyCutOff } from './earlyCutOff.ts';
import { ServicePorts } from './services.ts';

/** The ports of any controller, and those that only the options have. */
export type StockController = ModuleDefinition<
  ControllerPorts['inputs'] & {
    services?: Shape<ServicePorts>;
    isLastCapture?: typeof Bool;
    forecast?: typeof Forecast;
  },
  ControllerPorts['outputs'] & {
    steering?: typeof Steering;
    replay?: typeof ReplayedMove;
    nodeDepth?: Shape<UInt>;
    triedQuietMove?: typeof Bool;
    bar?: Shape<Bar>;
  }
>;

/** What the modules round a controller know early. Each saves cycles, and changes no result. */
export interface Foresight {
  /** The generator has a node's first move by its third cycle, and knows which is its last. */
  readonly offers?: boolean;
  /** The evaluator can tell a cycle before the score that it will be high enough. */
  readonly scores?: boolean;
}

/** Plain alpha-beta. Each `extra` is a place where the options plug in. */
export function controller(search: SearchRules, foresees: Foresight = {}): StockController {
  const { inputs, outputs } = controllerPorts(search);
  const { stackPlies } = search;
  const services = ServicePorts(search);
  const steers = asksFor(search, 'steering', 'pass');
  return defineModule('controller', {
    doc: `The search as a state machine. Perft and move listing are the same walk with no cut-offs. A node
      usually takes two cycles to enter, one to stand pat or move on, and one for its parent to back up.`,
    inputs: {
      ...inputs,
      ...(services.width > 0 && { services }),
      ...(steers && foresees.offers && { isLastCapture: Bool }),
      ...(foresees.scores && { forecast: Forecast }),
    },
    outputs: {
      ...outputs,
      ...(steers && { steering: Steering }),
      ...(foresees.scores && { bar: Bar }),
      ...(asksFor(search, 'replaying') && { replay: ReplayedMove }),
      ...(search.history && { nodeDepth: Ply(stackPlies) }),
      ...(search.history === 'fading' && { triedQuietMove: Bool }),
    },
    body(m, io) {
      const { start, job, generated, evaluation } = io;
      const { ply, rootLeft } = m.regs({ ply: Ply(stackPlies), rootLeft: Bool });
      const { node, childScore, tried, result } = m.regs(
        { node: Frame(stackPlies), childScore: Score, tried: Move, result: Outcome },
        { reset: false },
      );
      const strobes = m.strobes('enters', 'make', 'leave', 'takeBack');
      const during = m.strobes('standingPat', 'backingUp', 'selecting', 'listing');
      const { enters, make, leave, takeBack } = strobes;
      const { standingPat, backingUp, selecting, listing } = during;
      const { searching, evaluating, atRoot, atHorizon } = m.name({
        searching: job.kind.is('search'),
        evaluating: job.kind.is('evaluate'),
        atRoot: ply.eq(0),
        atHorizon: node.depth.eq(0),
      });
      const { isLast } = m.name({ isLast: ply.eq(stackPlies - 1).or(evaluating) });
      const noScore = m.constant('NO_SCORE', Score, NO_SCORE);
      const { value } = m.wires({ value: Score });
      const where = { searching, atRoot, atHorizon, isLast, rootLeft };
      const signals = { job, evaluation, node, tried, childScore, value, strobes, during };
      const given = { step: io.step, lastMove: io.lastMove, moveSent: io.listed.ready };
      const control = { m, stackPlies, ...given, ...signals, is: where };
      const extra = additionsOf(search, control, io, foresees.offers === true);
      const depth = extra.entryDepth(node.depth);
      const { quiet } = m.name({ quiet: isLast.or(atHorizon.unless(generated.inCheck)) });
      const early = earlyCutOff(control, extra, quiet, io);

      // The static score and a child's score go through the same three comparisons.
      const { score, hasScore } = m.name({
        score: choose(
          Score,
          [[backingUp.unless(early.isOwed), childScore], ...extra.scores],
          evaluation.score,
        ),
        hasScore: backingUp
          .unless(rootLeft, ...extra.forgets)
          .or(
            standingPat.and(evaluation.ready),
            ...extra.scores.map(([applies]) => applies),
            ...extra.weighsStatic,
          ),
      });
      const { improves, concedes } = m.name({
        improves: hasScore.and(early.beats(score, node.best)),
        concedes: any(extra.concedes).unless(...extra.recalls),
      });
      const { best } = m.name({ best: mux(improves, early.exact(score), node.best) });
      const scored = m.wire(
        'scored',
        Frame(stackPlies).of({
          ...node,
          depth: extra.ownDepth(depth),
          alpha: mux(hasScore.and(score.gt(node.alpha)), score, node.alpha),
          best: mux(concedes, node.alpha, best),
        }),
      );

      // The conditions, named for the diagram and for coverage.
      const is = m.name({
        startsEvaluation: start.and(evaluating),
        generating: generated.ready.not(),
        illegalRoot: generated.legal.not().and(atRoot),
        illegal: generated.legal.not(),
        aborted: io.abort.and(job.kind.is('perft', 'search')),
        outOfNodes: io.atLimit.and(searching),
        listedMove: atHorizon.and(job.kind.is('moves')),
        perftLeaf: atHorizon.unless(searching),
        drawn: searching.and(isDrawn(node, generated.inCheck)),
        evaluatorBusy: evaluation.ready.not(),
        cutOff: searching.and(score.ge(node.beta)),
        moveOnOffer: generated.hasMove,
        outOfMoves: generated.exhausted,
        moveSent: io.listed.ready,
      });
      const stop = (status: 'invalid' | 'aborted' | 'nodeLimit') => () => result.status.set(status);
      const moveOn = [
        { if: is.moveOnOffer, do: make, goto: 'enter' },
        { if: is.outOfMoves, do: leave, goto: 'backUp' },
      ] as const;

      const screens: Exits = [
        { if: is.generating, goto: 'enter' },
        { if: is.illegalRoot, do: stop('invalid'), goto: 'idle' },
        { if: is.illegal, do: takeBack, goto: 'select' },
        ...extra.screens,
        { if: is.aborted, do: stop('aborted'), goto: 'idle' },
        { if: is.outOfNodes, do: stop('nodeLimit'), goto: 'idle' },
        { if: is.listedMove, do: [enters, leave], goto: 'list' },
        { if: is.perftLeaf, do: [enters, leave], goto: 'backUp' },
        { if: is.drawn, do: [enters, leave], goto: 'backUp' },
        ...extra.draws,
      ];

      m.when(start, () => result.status.set('done'));
      const state = m.fsm<string>('state', {
        idle: {
          exits: [
            { if: is.startsEvaluation, goto: 'standPat' },
            { if: start, goto: 'enter' },
          ],
        },
        enter: {
          doc: 'A new position is on the board. Is it legal, and is it worth a search?',
          exits: [
            ...early.exitBefore(screens),
            ...screens,
            { if: quiet, do: enters, goto: 'standPat' },
            ...extra.toAppraise,
            { do: enters, goto: 'select' },
          ],
        },
        standPat: {
          doc: 'The mover may settle for the static score.',
          during: standingPat,
          exits: [
            ...extra.recollections,
            { if: is.evaluatorBusy, goto: 'standPat' },
            { if: isLast, do: leave, goto: 'backUp' },
            { if: is.cutOff, do: leave, goto: 'backUp' },
            ...extra.beforeFirstCapture,
            ...moveOn,
          ],
        },
        select: {
          doc: 'Waits for a move. A node that never had a legal one is mate or stalemate.',
          during: selecting,
          exits: [...extra.beforeMove, ...moveOn],
        },
        backUp: {
          doc: 'A child has returned: weigh its score, and make the next move in the same cycle.',
          during: backingUp,
          exits: [
            { if: rootLeft, goto: 'idle' },
            ...extra.diversions,
            { if: is.cutOff, do: leave, goto: 'backUp' },
            ...extra.beforeMove,
            ...moveOn,
          ],
        },
        list: {
          doc: 'Hands a legal move to the link.',
          during: listing,
          exits: [{ if: is.moveSent, goto: 'select' }],
        },
        ...extra.states,
      });

      // Down the tree and up again. A node with no score at all is drawn, stalemated or mated.
      const { unmake } = m.name({ unmake: takeBack.or(leave.unless(atRoot), early.leaves) });
      value.set(
        choose(
          Score,
          [
            [concedes, node.alpha],
            [hasScore.or(node.best.ne(noScore)), best],
            [selecting.and(generated.inCheck), matedScore(job.rootPly, ply)],
          ],
          0,
        ),
      );
      io.step.set({ start, make, unmake, ply });
      const parent = plyStack(m, 'frames', scored, io.step);
      m.when(start, () => {
        ply.set(0);
        node.set(rootFrame(job));
      })
        .elseWhen(make, () => {
          ply.set(ply.add(1));
          node.set(extra.child(childFrame({ ...scored, depth: node.depth }, generated.move), scored));
        })
        .elseWhen(unmake, () => {
          ply.set(ply.sub(1));
          node.set(parent);
        })
        .otherwise(() => node.set(scored));
      m.when(unmake, () => {
        childScore.set(early.told(value.neg()));
        tried.set(io.lastMove);
      });
      rootLeft.set(leave.and(atRoot));

      // The root's best so far is always at hand, so that a search can stop without unwinding.
      m.when(start, () => {
        result.score.set(mux(searching, noScore, 0));
        result.bestMove.set(ShortMove.zero);
      }).elseWhen(atRoot.and(searching.or(evaluating)), () => {
        m.when(improves.or(concedes, leave), () => result.score.set(value));
        m.when(improves.and(backingUp), () => result.bestMove.set(shorten(tried)));
      });

      io.usesKillers.set(searching.unless(atHorizon));
      const weighsQuietMove = io.usesKillers.and(backingUp, hasScore, isQuietMove(tried));
      io.newKiller.set({ valid: weighsQuietMove.and(is.cutOff), move: shorten(tried) });
      io.triedQuietMove?.set(weighsQuietMove.and(m.delay('hasReturned', unmake)));
      io.nodeDepth?.set(node.depth);
      io.quiescent.set(atHorizon.or(...extra.forcingOnly));
      io.countNode.set(enters.and(searching.or(atHorizon)));
      io.listed.valid.set(listing.or(...extra.lists.map(({ valid }) => valid.and(state.is('idle')))));
      io.listed.data.set(extra.lists.reduce((usual, { move }) => mux(listing, usual, move), shorten(tried)));
      io.busy.set(state.isNot('idle'));
      io.outcome.set(result);

      const { alpha, beta } = node;
      m.probe({
        entered: enters,
        left: leave.or(early.leaves),
        ply,
        move: shorten(io.lastMove),
        depth,
        alpha,
        beta,
        score: early.shown(value),
      });
    },
  });
}
