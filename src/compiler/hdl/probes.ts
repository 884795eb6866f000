/** Typed names for the wires that tools watch inside a circuit. They add nothing to it. */
import { UInt } from './numbers.ts';
import { Shape, type Value, type ValueOf } from './shape.ts';
import { fieldsOf, type StructMethods } from './struct.ts';

/** A module's wires and ports by name, and those of its instances. */
export interface Wires {
  readonly [name: string]: Shape | Wires;
}

export interface Probe<V extends Value = Value> {
  /** As a simulator names it. */
  readonly path: string;
  readonly shape: Shape<V>;
}

export type ProbeWithFields<V extends Value> = Probe<V> &
  (V extends StructMethods<infer F>
    ? { readonly [K in keyof F]-?: ProbeWithFields<ValueOf<F[K]>> }
    : unknown);

export type Probes<W> = { readonly path: string } & {
  readonly [K in keyof W]: W[K] extends Shape<infer V> ? ProbeWithFields<V> : Probes<W[K]>;
};

/** For a number whose width depends on the design. */
export const AnyUInt: Shape<UInt> = UInt(32);

function probesUnder(wires: Wires, path: string, separator: string): object {
  const entries = Object.entries(wires).map(([name, inner]) => {
    const below = path === '' ? name : path + separator + name;
    return inner instanceof Shape
      ? [name, { ...probesUnder(fieldsOf(inner), below, '_'), shape: inner }]
      : [name, probesUnder(inner, below, '.')];
  });
  return { ...(Object.fromEntries(entries) as object), path };
}

/** The wires of the instance at `path`, which is empty for the top. */
export function probesOf<W extends Wires>(path: string, wires: W): Probes<W> {
  return probesUnder(wires, path, '.') as Probes<W>;
}
