import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DIRECTIONS, type Piece } from 'cassius';
import { recordOf, simulate, type Plain } from 'cassius/hdl';
import { square } from './design.ts';

/** The rays that leave a square with White to move. */
async function raysFrom(piece: Plain<Piece>, arriving: readonly string[]): Promise<string[]> {
  const sim = await simulate(square);
  sim.poke({
    turn: 'white',
    piece,
    incoming: { ray: recordOf(DIRECTIONS, (way) => arriving.includes(way)) },
  });
  const { ray } = sim.peek('outgoing');
  sim.close();
  return DIRECTIONS.filter((way) => ray[way]);
}

test("the mover's rooks, bishops and queens start rays along their own lines", async () => {
  assert.deepEqual(await raysFrom({ kind: 'rook', side: 'white' }, []), ['n', 'e', 's', 'w']);
  assert.deepEqual(await raysFrom({ kind: 'bishop', side: 'white' }, []), ['ne', 'se', 'sw', 'nw']);
  assert.deepEqual(await raysFrom({ kind: 'queen', side: 'white' }, []), DIRECTIONS);
  assert.deepEqual(await raysFrom({ kind: 'queen', side: 'black' }, []), []);
});

test('a ray goes straight on through an empty square, and any piece stops it', async () => {
  assert.deepEqual(await raysFrom({ kind: 'none', side: 'white' }, ['n', 'sw']), ['n', 'sw']);
  assert.deepEqual(await raysFrom({ kind: 'knight', side: 'white' }, DIRECTIONS), []);
  assert.deepEqual(await raysFrom({ kind: 'rook', side: 'black' }, DIRECTIONS), []);
});
