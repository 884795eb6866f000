/** The explorer's reading of each preset's signals, held against the rules and the reference. */
import { describe, expect, test } from 'vitest';
import { loadCircuit } from '../../../src/app/cli/actions/explore/circuits.ts';
import { compileCircuit } from '../../../src/app/explorer/circuit/compileCircuit.ts';
import { svgFile } from '../../../src/app/explorer/figures/drawing.ts';
import { FIGURES } from '../../../src/app/explorer/figures/figures.ts';
import { canShow } from '../../../src/app/explorer/circuit/circuit.ts';
import { picks } from '../../../src/app/explorer/lessons/lesson.ts';
import { LESSONS } from '../../../src/app/explorer/lessons/lessons.ts';
import { EXAMPLES } from '../../../src/app/explorer/page/examples.ts';
import { HeatMap } from '../../../src/app/explorer/run/heatMap.ts';
import { isScoreSettled, staticScoreOf, momentAt } from '../../../src/app/explorer/run/moment.ts';
import { narrate } from '../../../src/app/explorer/run/narration.ts';
import { askReference } from '../../../src/app/explorer/run/reference.ts';
import { Run } from '../../../src/app/explorer/run/run.ts';
import { judge } from '../../../src/app/explorer/run/verdict.ts';
import { readComparators } from '../../../src/app/explorer/signals/comparators.ts';
import { readWires } from '../../../src/app/explorer/signals/mesh.ts';
import { readNetwork } from '../../../src/app/explorer/signals/network.ts';
import { squaresIn } from '../../../src/app/explorer/signals/signals.ts';
import { leavesOf, readSum } from '../../../src/app/explorer/signals/sums.ts';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { findUciMove, legalMoves, play } from '../../../src/machine/chess/rules.ts';
import { SQUARE_NAMES, squareNumber } from '../../../src/machine/chess/squares.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { DISTINCT_PRESETS } from '../../../src/machine/design/presets.ts';
import { HALVES } from '../../../src/machine/evaluation/termFeatures.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';

const FEW_PIECES = '3r2k1/5ppp/1p3n2/3p4/8/1BN5/5PPP/3Q2K1 w - - 0 1';
const SPECIAL = 'k3r3/6P1/8/3pP3/8/8/8/4K2R w K d6 0 1';
const MATE_THREAT = '4r1k1/5ppp/8/8/8/1N6/PPP2PPP/6K1 w - - 0 1';

const requestOf = (fen: string, depth: number | null = null, killers = true) => ({
  position: parseFen(fen),
  depth,
  killers,
});
const momentsOf = (run: Run) => Array.from({ length: run.lastCycle + 1 }, (_, cycle) => momentAt(run, cycle));
const ascending = (numbers: number[]) => [...new Set(numbers)].sort((a, b) => a - b);

const WITH_ARRAYS = DISTINCT_PRESETS.filter(({ parameters }) => parameters.architecture === 'brutus');

describe.for(WITH_ARRAYS.map(({ name }) => name))('%s', (name) => {
  const loading = loadCircuit(name);
  /** Enough for some hundreds of nodes. */
  const depth = name === 'neural' ? 5 : 3;
  const runOf = async (...request: Parameters<typeof requestOf>) =>
    Run.finished((await loading).circuit, requestOf(...request));

  test('every path that a figure reads is in the circuit, whatever the state and the task', async () => {
    const run = await runOf(SPECIAL, 1);
    const heatMap = await HeatMap.load(run.circuit);
    const kinds = new Map(
      momentsOf(run).map((moment) => [`${moment.state} ${moment.generator.stage.current}`, moment]),
    );
    expect(kinds.size).toBeGreaterThan(6);
    [...kinds.values()].forEach((moment, index) => {
      const array = moment.generator.arrays[index % moment.generator.arrays.length];
      const format = index % 3 === 0 ? 'narrow' : 'wide';
      const scene = {
        moment,
        array,
        square: 4,
        half: HALVES[index % 2],
        term: null,
        verdict: null,
        format,
      } as const;
      for (const [, figure] of Object.entries(FIGURES).filter(([view]) => canShow(run.circuit, view)))
        expect(svgFile(figure(scene, heatMap))).not.toMatch(/NaN|undefined|Infinity|null/);
      expect(narrate(moment)).not.toMatch(/NaN|undefined|null/);
      const { signals, typescript, verilog } = run.circuit.squares[array.path];
      for (const signal of signals)
        run.signalsAt(moment.cycle).bits({ path: `${array.path}.square[28].chip.${signal.name}` });
      expect(typescript.text).toContain('defineModule(');
      expect(verilog.text).toMatch(/^module cassius_\w+_square/m);
    });
  });

  test.for(EXAMPLES)("lists the reference's moves in its order: %s", async ([, fen]) => {
    const run = await runOf(fen);
    const answer = askReference((await loading).design, run.request);
    expect(run.record.listed).toEqual(answer.moves);
    expect(judge(run, answer).agrees).toBe(true);
  });

  test('the lights are the targets of the moves, then their origins, and the tree ends in the winner', async () => {
    const run = await runOf(FEW_PIECES);
    const moves = legalMoves(run.request.position);
    expect(squaresIn(picks(run, 'victim')[0].array.found)).toEqual(ascending(moves.map(({ to }) => to)));
    const aggressors = picks(run, 'aggressor');
    expect(
      aggressors.map(({ winner, array }) => SQUARE_NAMES[winner] + SQUARE_NAMES[array.superPiece!]),
    ).toEqual(run.record.listed);
    for (const { moment, array, winner } of aggressors) {
      expect(squaresIn(array.found)).toEqual(
        ascending(moves.filter(({ to }) => to === array.superPiece).map(({ from }) => from)),
      );
      if (readNetwork(run.signalsAt(moment.cycle), array.choice!)) continue;
      const levels = readComparators(run.signalsAt(moment.cycle), array.choice!);
      expect(levels[6]).toEqual([
        { square: winner, priority: Math.max(...levels[0].map(({ priority }) => priority)) },
      ]);
    }
  });

  test('wires run from the pieces that send them', async () => {
    const run = await runOf('7k/8/8/8/8/p7/6P1/RN5K w - - 0 1');
    const { moment, array } = picks(run, 'victim')[0];
    const wires = readWires(run.signalsAt(moment.cycle), array);
    const drawn = (kind: string) =>
      wires
        .filter((wire) => wire.kind === kind)
        .map(({ from, to }) => SQUARE_NAMES[from] + SQUARE_NAMES[to])
        .sort();
    expect(drawn('ray')).toEqual(['a1a2', 'a1b1', 'a2a3']);
    expect(drawn('knight')).toEqual(['b1a3', 'b1c3', 'b1d2']);
    expect(drawn('king')).toEqual(expect.arrayContaining(['h1g1', 'h1h2']));
    expect(drawn('pawn')).toEqual(expect.arrayContaining(['g2f3', 'g2h3']));
    expect(drawn('push')).toEqual(expect.arrayContaining(['g2g3', 'g3g4']));
  });

  test("the board is the node's position, and a settled adder tree holds the reference's terms", async () => {
    const run = await runOf(FEW_PIECES, 1);
    const engine = new ReferenceEngine((await loading).design);
    const positionOf = ({ parent, move }: typeof run.record.root): typeof run.request.position => {
      const before = parent && positionOf(parent);
      return before ? play(before, findUciMove(before, move!)!) : run.request.position;
    };
    const settled = momentsOf(run).filter((moment) => isScoreSettled(moment) && !moment.node.isIllegal);
    expect(settled.length).toBeGreaterThan(20);
    for (const moment of settled) {
      const { cycle, node, position } = moment;
      expect(position.board).toEqual(positionOf(node).board);
      const { terms, score } = engine.run({ kind: 'evaluate', position });
      const signals = run.signalsAt(cycle);
      expect(staticScoreOf(moment)).toBe(score);
      for (const half of HALVES) {
        const root = run.circuit.adders![half];
        const shown = Object.fromEntries(leavesOf(root).map((leaf) => [leaf.term, readSum(signals, leaf)]));
        expect(run.circuit.terms.map((term) => shown[term])).toEqual(terms.map((term) => term[half]));
        expect(readSum(signals, root)).toBe(terms.reduce((sum, term) => sum + term[half], 0));
      }
    }
  });

  test("a piece's heat is what the reference loses without it", async () => {
    const { circuit, design } = await loading;
    const [position, heatMap, engine] = [
      parseFen(FEW_PIECES),
      await HeatMap.load(circuit),
      new ReferenceEngine(design),
    ];
    const termsOf = (board: readonly number[]) =>
      engine.run({ kind: 'evaluate', position: { ...position, board } }).terms;
    heatMap.heat(parseFen(SPECIAL).board, 'endgame', null);
    for (const square of (['d1', 'b3', 'd5', 'g7'] as const).map(squareNumber)) {
      const [whole, without] = [termsOf(position.board), termsOf(position.board.with(square, 0))];
      const heat = circuit.terms.map((term) => heatMap.heat(position.board, 'endgame', term)[square]);
      expect(heat).toEqual(whole.map(({ endgame }, term) => endgame - without[term].endgame));
    }
    expect(heatMap.heat(position.board, 'endgame', null)[0]).toBeNull();
  });

  test('a cycle is the same whichever way it is reached, across snapshots too', async () => {
    const run = await runOf(FEW_PIECES, depth);
    const seen = (cycle: number) => ({ ...momentAt(run, cycle), run: null, node: null });
    const cycles = [0, 1, 510, 511, 512, 513, 1030, run.lastCycle];
    const forwards = cycles.map(seen);
    expect(cycles.toReversed().map(seen).toReversed()).toEqual(forwards);
    expect(run.lastCycle).toBe(run.outcome!.cycles);
    const nodes = [];
    for (let at = run.stepFrom(0, 'node', 1); at < run.lastCycle; at = run.stepFrom(at, 'node', 1))
      nodes.push(at);
    expect(nodes).toHaveLength(run.outcome!.nodes);
    expect(run.stepFrom(nodes[9], 'node', -1)).toBe(nodes[8]);
    expect(momentAt(run, run.stepFrom(700, 'move', -1)).makes).not.toBeNull();
  });

  test('a search matches the reference node for node, with killers and without', async () => {
    const { design } = await loading;
    const [on, off] = [await runOf(MATE_THREAT, depth), await runOf(MATE_THREAT, depth, false)];
    for (const run of [on, off]) {
      expect(judge(run, askReference(design, run.request))).toMatchObject({
        agrees: true,
        matched: run.outcome!.nodes,
      });
      const cuts = momentsOf(run).filter(({ transition, node }) =>
        transition?.guard === 'recalled'
          ? node.score! >= node.beta
          : ['cutOff', 'passHolds', node.depth === 0 && 'sureCutOff'].includes(transition?.guard ?? ''),
      );
      expect(
        ascending(run.record.entered.filter(({ isCutOff }) => isCutOff).map(({ leftAt }) => leftAt)),
      ).toEqual(cuts.map(({ cycle }) => cycle));
    }
    expect(off.outcome!.nodes > on.outcome!.nodes).toBe(design.search.killers);
  });

  test('the verdict names the first move or node that differs', async () => {
    const { design } = await loading;
    const [listing, search] = [await runOf(SPECIAL), await runOf(SPECIAL, 1)];
    const [listed, searched] = [listing, search].map(({ request }) => askReference(design, request));
    expect(judge(listing, { ...listed, moves: listed.moves.slice(0, -1) }).text).toBe(
      'The reference differs at move 20.',
    );
    expect(judge(search, { ...searched, rows: searched.rows.with(6 * 2 + 5, 7) }).text).toBe(
      'The reference differs at node 3.',
    );
    expect(judge(search, { ...searched, search: { ...searched.search!, bestMove: null } }).agrees).toBe(
      false,
    );
  });

  test('the lessons on the generator have the answers that the rules give', async () => {
    const answers: Record<string, unknown> = {};
    for (const lesson of LESSONS.slice(0, 6))
      answers[lesson.id] = await lesson.answer(await runOf(lesson.fen));
    expect(answers).toEqual({
      square: 3,
      rays: ['c2', 'h4', 'g6', 'b7'],
      victim: ['f6'],
      aggressor: ['a5'],
      mask: ['e3', 'f6', 'c7'],
      legality: ['e5', 'd6'],
    });
  });
});

test('a design with one term, no pipeline and a short stack has no adders, and still draws', async () => {
  const evaluator = { pipeline: 0, incremental: false, terms: { pieceSquare: false } };
  const design = resolveDesign({ extends: 'pocket', search: { stackPlies: 8, killers: true }, evaluator });
  const run = await Run.finished(compileCircuit(design), requestOf(MATE_THREAT, 3));
  expect(judge(run, askReference(design, run.request)).agrees).toBe(true);
  const moment = momentAt(run, 0);
  const scene = {
    moment,
    array: moment.generator.focus,
    square: null,
    half: 'middlegame',
    term: null,
    verdict: null,
    format: 'wide',
  } as const;
  const svg = svgFile(FIGURES.adders(scene, await HeatMap.load(run.circuit)));
  expect(svg).toContain('material');
  expect(svg).not.toMatch(/NaN|Infinity/);
});

test('the board is drawn while a pass is made and taken back', async () => {
  const run = await Run.finished((await loadCircuit('brutus')).circuit, requestOf(MATE_THREAT, 3));
  const heatMap = await HeatMap.load(run.circuit);
  for (const step of ['makes', 'unmakes']) {
    const moment = momentsOf(run).find((each) => each[step] === '0000')!;
    const scene = { moment, array: moment.generator.focus, square: null, verdict: null, format: 'wide' };
    expect(svgFile(FIGURES.board(scene, heatMap))).not.toMatch(/NaN|undefined/);
  }
});
