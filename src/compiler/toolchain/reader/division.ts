/** Verilog's operators that the netlist does not have, built from those that it has. */
import type { Net } from '../../hdl/netlist.ts';
import type { CellList } from './cellList.ts';

export interface Division {
  readonly quotient: Net;
  readonly remainder: Net;
}

/** Long division, a bit at a time. Verilog leaves division by zero unknown. */
function divideUnsigned(list: CellList, dividend: Net, divisor: Net): Division {
  const width = list.widthOf(dividend);
  const wideDivisor = list.resize(divisor, width + 1);
  const digits: Net[] = [];
  let remainder = list.constant(0n, width);
  for (let place = width - 1; place >= 0; place--) {
    const trial = list.concat([list.slice(dividend, place, 1), remainder]);
    const fits = list.bit('not', list.bit('lt', trial, wideDivisor));
    remainder = list.slice(list.mux(fits, list.word('sub', trial, wideDivisor), trial), 0, width);
    digits.unshift(fits);
  }
  return { quotient: list.concat(digits), remainder };
}

/** The operands have one width. A quotient rounds towards zero, so a remainder has the dividend's sign. */
export function divide(list: CellList, dividend: Net, divisor: Net, signed: boolean): Division {
  if (!signed) return divideUnsigned(list, dividend, divisor);
  const negatedIf = (condition: Net, value: Net): Net => list.mux(condition, list.negate(value), value);
  const [signA, signB] = [list.sign(dividend), list.sign(divisor)];
  const { quotient, remainder } = divideUnsigned(list, negatedIf(signA, dividend), negatedIf(signB, divisor));
  return {
    quotient: negatedIf(list.bit('xor', signA, signB), quotient),
    remainder: negatedIf(signA, remainder),
  };
}

/** Squares and multiplies, at the width of `base`. */
export function power(list: CellList, base: Net, exponent: Net): Net {
  let result = list.constant(1n, list.widthOf(base));
  let square = base;
  for (let place = 0; place < list.widthOf(exponent); place++) {
    result = list.mux(list.slice(exponent, place, 1), list.word('mul', result, square), result);
    square = list.word('mul', square, square);
  }
  return result;
}
