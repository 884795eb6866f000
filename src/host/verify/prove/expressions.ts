/** Verilog expressions as text. The rules are written with these, so they do not pass through our own compiler. */
import { SQUARES } from '../../../machine/chess/squares.ts';

export const FALSE = "1'b0";
export const TRUE = "1'b1";

function joined(terms: readonly string[], operator: '&' | '|', neutral: string): string {
  const kept = terms.filter((term) => term !== neutral);
  if (kept.length <= 1) return kept.at(0) ?? neutral;
  // The solver takes a reduction as one clause, and a chain of gates as many.
  return `(${operator}{${kept.join(', ')}})`;
}

export function allOf(...terms: readonly string[]): string {
  return terms.includes(FALSE) ? FALSE : joined(terms, '&', TRUE);
}

export function anyOf(...terms: readonly string[]): string {
  return terms.includes(TRUE) ? TRUE : joined(terms, '|', FALSE);
}

export function not(term: string): string {
  return `(!${term})`;
}

export function implies(condition: string, consequence: string): string {
  return condition === FALSE ? TRUE : anyOf(not(condition), consequence);
}

export function someSquare(holds: (square: number) => string): string {
  return anyOf(...SQUARES.map(holds));
}

export function everySquare(holds: (square: number) => string): string {
  return allOf(...SQUARES.map(holds));
}

/** 64 bits, with a1 the lowest. */
export function squareSet(member: (square: number) => string): string {
  return `{\n${SQUARES.map(member).reverse().join(',\n')}}`;
}

/** A named set of squares: its declaration, and each square's bit. */
export interface NamedSet {
  (square: number): string;
  readonly declaration: string;
}

export function namedSet(name: string, member: (square: number) => string): NamedSet {
  const declaration = `wire [63:0] ${name} = ${squareSet(member)};`;
  return Object.assign((square: number) => `${name}[${square}]`, { declaration });
}

export function declarations(sets: Readonly<Record<string, NamedSet>>): string[] {
  return Object.values(sets).map(({ declaration }) => declaration);
}
