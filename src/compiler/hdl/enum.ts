import { any, boolOf, type Bool } from './bool.ts';
import { constantName } from './names.ts';
import { bitsFor, compare, constant, type Node } from './node.ts';
import { nodeOf, operandFor, Scalar, ScalarShape } from './scalar.ts';
import { abandon } from './scope.ts';
import { assign, type PLAIN, type Shape } from './shape.ts';

export class EnumValue<Name extends string> extends Scalar {
  declare readonly [PLAIN]?: Name;

  set(value: Enum<Name> | Name): void {
    assign(this, value);
  }

  /** It equals one of these. */
  is(...others: readonly (Enum<Name> | Name)[]): Bool {
    return any(others.map((other) => boolOf(compare('eq', nodeOf(this), operandFor(this, other)))));
  }

  isNot(...others: readonly (Enum<Name> | Name)[]): Bool {
    return this.is(...others).not();
  }
}

class EnumShape<Name extends string> extends ScalarShape<Enum<Name>> {
  constructor(
    private readonly name: string,
    readonly members: readonly string[],
  ) {
    super(`Enum ${name}(${members.join(', ')})`, Math.max(bitsFor(members.length - 1), 1));
  }

  wrap([node]: readonly Node[]): Enum<Name> {
    return new EnumValue<Name>(this, node);
  }

  /** A code with no name reads as its number. */
  decode(bits: bigint): string | number {
    return this.members.at(Number(bits)) ?? Number(bits);
  }

  protected literal(input: unknown): Node | undefined {
    const code = this.members.findIndex((member) => member === input);
    if (code < 0) return undefined;
    return constant(BigInt(code), this.width, { label: constantName(this.name, this.members[code]) });
  }

  protected fixFor(): string {
    return `give one of its names, or another ${this.name}.`;
  }
}

/** One of a list of names. A name's code is its index, and the Verilog has a `localparam` for it. */
export type Enum<Name extends string = string> = EnumValue<Name>;
export function Enum<const Name extends string>(name: string, members: readonly Name[]): Shape<Enum<Name>> {
  if (typeof name !== 'string' || !Array.isArray(members)) {
    abandon({ message: 'an enum needs a name and a list', fix: "write Enum('Side', ['white', 'black'])." });
  }
  if (members.length === 0 || new Set(members).size < members.length) {
    abandon({ message: `the enum ${name} has no names, or repeats one`, fix: 'list each name once.' });
  }
  return new EnumShape<Name>(name, members);
}

/** @internal An enum's names, by code. */
export function namesOf(shape: Shape<Enum>): readonly string[] {
  return shape instanceof EnumShape ? shape.members : [];
}
