import type { Bool } from 'cassius/hdl';
import type { RayInputs } from './square.ts';

export function ray({ direction, piece, ours, empty, arriving }: RayInputs): Bool {
  const slider = ['n', 'e', 's', 'w'].includes(direction) ? 'rook' : 'bishop';
  return ours.and(piece.kind.is(slider, 'queen')).or(empty.and(arriving));
}
