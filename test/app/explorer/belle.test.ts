/** What the explorer and `trace` tell of the parts that only Belle has. */
import { expect, test } from 'vitest';
import { loadCircuit } from '../../../src/app/cli/actions/explore/circuits.ts';
import { detailOf } from '../../../src/app/cli/actions/trace/detail.ts';
import { picks } from '../../../src/app/explorer/lessons/lesson.ts';
import { arrayOf, momentAt } from '../../../src/app/explorer/run/moment.ts';
import { Run } from '../../../src/app/explorer/run/run.ts';
import { readNetwork } from '../../../src/app/explorer/signals/network.ts';
import { squaresIn } from '../../../src/app/explorer/signals/signals.ts';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { attackers } from '../../../src/machine/chess/rules.ts';
import { SQUARE_NAMES, SQUARES } from '../../../src/machine/chess/squares.ts';

const position = parseFen('4k3/8/8/1r1r1p2/4P3/2N5/8/7K w - - 0 1');
const run = await Run.finished((await loadCircuit('belle')).circuit, { position, depth: 1, killers: false });

test('the network finds the best priority that asks, and then its first square', () => {
  const [{ moment, array, winner }] = picks(run, 'victim');
  const { lines, best, finalists } = readNetwork(run.signalsAt(moment.cycle), array.choice!)!;
  const high = lines.filter(({ isHigh }) => isHigh);
  expect(high, 'a rook, a pawn and an empty square').toHaveLength(3);
  expect(best).toBe(high[0].priority);
  expect(finalists).toEqual([null, null, null, null, winner, null, null, null]);
  expect(SQUARE_NAMES[winner]).toBe('b5');
});

test('the control array shows the attacks of each side in turn', () => {
  const sides = [0, 1].map((cycle) => {
    const { question, found } = arrayOf(momentAt(run, cycle), 'control');
    const side = question.includes('White') ? 'white' : 'black';
    expect(squaresIn(found)).toEqual(
      SQUARES.filter((square) => attackers(position.board, square, side).length > 0),
    );
    return side;
  });
  expect(sides.toSorted()).toEqual(['black', 'white']);
});

test('a cycle in full has the micro-PC, its branch and its control bits', () => {
  const first = momentAt(run, run.stepFrom(0, 'move', 1));
  expect(first.makes).toBe('c3b5');
  const { states, transitions } = run.circuit.machine;
  const address = states.findIndex(({ name }) => name === first.state);
  const branch = transitions.filter(({ from }) => from === first.state).indexOf(first.transition!);
  expect(detailOf(first, null)[1]).toBe(`Micro-PC ${address}, branch ${branch}: raises selecting, make.`);
});
