import { expect, test } from 'vitest';
import { SInt, UInt } from '../../../src/compiler/hdl/index.ts';
import { shapeOf } from '../../../src/compiler/hdl/shape.ts';
import { running } from '../../support/simulators.ts';

test('each result has the shape that the docs give', () => {
  const [unsigned, signed] = [UInt(4).of(9), SInt(3).of(-2)];
  const results = [
    unsigned.addWide(UInt(2).of(1)),
    unsigned.addWide(signed),
    unsigned.addWide(100),
    unsigned.addWide(-1),
    unsigned.subWide(3),
    unsigned.mul(signed),
    unsigned.mul(5),
    signed.mul(-4),
  ];
  expect(results.map((result) => shapeOf(result).description).join(' ')).toBe(
    'UInt(5) SInt(6) UInt(8) SInt(6) SInt(5) SInt(7) UInt(7) SInt(6)',
  );
});

test('mixed signs and literals are exact for every value', async () => {
  const Wide = SInt(12);
  const sim = await running({
    inputs: { u: UInt(3), s: SInt(3) },
    outputs: { sum: Wide, difference: Wide, product: Wide, scaled: Wide, less: Wide },
    body(_, { u, s, ...io }) {
      io.sum.set(u.addWide(s).extend(12));
      io.difference.set(s.subWide(u).extend(12));
      io.product.set(s.mul(u).extend(12));
      io.scaled.set(u.mul(-8).extend(12));
      io.less.set(u.subWide(7n).extend(12));
    },
  });
  for (let u = 0; u < 8; u++) {
    for (let s = -4; s < 4; s++) {
      sim.poke({ u, s });
      const found = (['sum', 'difference', 'product', 'scaled', 'less'] as const).map((port) =>
        sim.peek(port),
      );
      expect(found).toEqual([u + s, s - u, s * u, -8 * u, u - 7].map((number) => number + 0));
    }
  }
});
