import { Bits, Bool, defineModule, Enum, pack, Vec } from 'cassius/hdl';

const FILES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
const Occupant = Enum('Occupant', ['empty', 'rook', 'friend', 'enemy']);

const raySquare = defineModule('ray_square', {
  doc: 'A rook starts the ray, an empty square passes it on, and any other piece stops it.',
  inputs: { occupant: Occupant, fromWest: Bool },
  outputs: { toEast: Bool, reached: Bool },
  body(_, { occupant, fromWest, toEast, reached }) {
    toEast.set(occupant.is('rook').or(occupant.is('empty').and(fromWest)));
    reached.set(fromWest.and(occupant.is('empty', 'enemy')));
  },
});

export const rookRay = defineModule('rook_ray', {
  doc: 'The squares of one rank to which a rook can move east, all found at once.',
  inputs: { rank: Vec(FILES, Occupant) },
  outputs: { targets: Bits(8) },
  body(m, io) {
    const squares = FILES.map((file, index) =>
      m.instance(`square_${file}`, raySquare, { occupant: io.rank.at(index) }),
    );
    squares.forEach(({ fromWest }, index) => fromWest.set(index === 0 ? false : squares[index - 1].toEast));
    io.targets.set(pack(squares.map(({ reached }) => reached)));
  },
});
