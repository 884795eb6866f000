import { squareNumber } from '../../../machine/chess/squares.ts';
import { HeatMap } from '../run/heatMap.ts';
import { momentAt } from '../run/moment.ts';
import { Run } from '../run/run.ts';
import { networkIn, readNeurons } from '../signals/neurons.ts';
import type { Lesson } from './lesson.ts';

export const SEARCH_LESSONS: readonly Lesson[] = [
  {
    id: 'adders',
    title: 'The adder tree',
    text:
      'Software adds up its terms one by one. Here every term has its own logic and one tree of adders sums them, so ' +
      "a new term costs area and hardly any time. The heat map shows what each piece adds to White's advantage.",
    fen: 'r3k3/pp3ppp/8/4N3/8/8/PP3PPP/4K2N w - - 0 1',
    depth: null,
    view: 'adders',
    opening: (run) => ({ moment: momentAt(run, run.circuit.scoreLatency) }),
    question: 'In the middlegame sum, how many centipawns more is the knight on e5 worth than the one on h1?',
    asksFor: 'number',
    async answer({ circuit, request }) {
      const heat = (await HeatMap.load(circuit)).heat(request.position.board, 'middlegame', null);
      return (heat[squareNumber('e5')] ?? 0) - (heat[squareNumber('h1')] ?? 0);
    },
    hint: 'Read both from the heat map, with no term selected.',
    moral: 'Click a term to see which of them make the difference.',
  },
  {
    id: 'fsm',
    title: 'Alpha-beta as an FSM',
    text:
      'Hardware has no recursion. A call pushes alpha, beta and the best score and makes a move; a return pops them ' +
      'and unmakes it. What is left is a handful of states. This diagram is drawn from the description that built them.',
    fen: '4k3/8/2p5/3n4/4P3/2N5/8/4K3 w - - 0 1',
    depth: 2,
    view: 'fsm',
    opening: (run) => ({ moment: momentAt(run, 0) }),
    question: 'In which state is the machine when the first cut-off happens?',
    asksFor: 'state',
    answer(run) {
      const cycles = run.record.entered.filter(({ isCutOff }) => isCutOff).map(({ leftAt }) => leftAt);
      return momentAt(run, Math.min(run.lastCycle, ...cycles)).state;
    },
    hint: 'Step or run until the line under the board says "Cut-off".',
    moral: "A cut-off comes from a child's score, or from the static score before any move is made.",
  },
  {
    id: 'killer',
    title: 'What a killer saves',
    text:
      'A quiet move that refuted one try will often refute the next. The circuit keeps one such killer a ply, and needs ' +
      'no sorting to try it early: it raises the priority of two squares. Here Black threatens a fork on c2 after most moves.',
    needs: 'killers',
    fen: '6k1/8/8/8/3n4/8/PP4PP/R3K3 w - - 0 1',
    depth: 3,
    view: 'tree',
    opening: (run) => ({ moment: momentAt(run, run.lastCycle) }),
    question: 'Switch Killers off, at the top. How many more nodes does the search take?',
    asksFor: 'number',
    async answer({ circuit, request, record }) {
      const without = await Run.finished(circuit, { ...request, killers: false });
      return without.record.entered.length - record.entered.length;
    },
    hint: 'The count of nodes is above the tree. Take one from the other.',
    moral: 'The sooner a refutation is tried, the less of the tree is searched.',
  },
  {
    id: 'network',
    title: 'A learnt adder tree',
    text:
      'A neural network is one more adder tree. Each piece on each square has a learnt row of numbers, and accumulators hold the sum ' +
      'of those rows. A move adds one row and takes away one or two, so nothing is summed afresh. A sum far enough above zero fires.',
    needs: 'neural network',
    fen: '3r2k1/5ppp/8/3p4/8/1BN5/5PPP/3Q2K1 w - - 0 1',
    depth: null,
    view: 'network',
    opening: (run) => ({ moment: momentAt(run, 0) }),
    question: "In cycle 0, how many of White's accumulators fire?",
    asksFor: 'number',
    answer(run) {
      const neurons = readNeurons(run.signalsAt(0), networkIn(run.circuit), 'white', 'white');
      return neurons.filter(({ activation }) => activation > 0).length;
    },
    hint: "Press Start, and count the framed cells in White's table.",
    moral:
      'Step by move, and watch the sums change and come back. Each weight of the tree is a power of two, so it needs no multiplier.',
  },
];
