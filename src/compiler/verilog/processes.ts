/** The source's `when`s as `always` blocks. Signals that are set under the same conditions share one. */
import type { Net, Statement } from '../hdl/netlist.ts';
import type { Expressions } from './expressions.ts';
import { block, withElse } from './text.ts';

interface Assignment {
  readonly target: Net;
  readonly low: number;
  readonly value: Net;
}

/** `then` applies if any of `tests` holds. */
interface Choice {
  readonly tests: readonly Net[];
  readonly then: readonly Step[];
  readonly otherwise: readonly Step[];
}

export type Step = Assignment | Choice;

interface Arm {
  readonly tests: Net[] | null;
  readonly steps: readonly Step[];
}

/** Arms that exclude each other and do the same become one. */
function merged(arms: readonly Arm[]): Arm[] {
  const byEffect = new Map<string, Arm>();
  for (const arm of arms.filter(({ steps }) => steps.length > 0)) {
    const key = JSON.stringify([arm.tests === null, arm.steps]);
    const twin = byEffect.get(key);
    if (twin) twin.tests?.push(...(arm.tests ?? []));
    else byEffect.set(key, arm);
  }
  return [...byEffect.values()];
}

function chain(arms: readonly Arm[]): readonly Step[] {
  return arms.reduceRight<readonly Step[]>((otherwise, { tests, steps: then }) => {
    if (tests === null) return then;
    return then.length + otherwise.length === 0 ? [] : [{ tests, then, otherwise }];
  }, []);
}

/** What the statements do to each signal. */
export function stepsByTarget(statements: readonly Statement[]): Map<Net, Step[]> {
  const steps = new Map<Net, Step[]>();
  const add = (target: Net, more: readonly Step[]): unknown =>
    steps.set(target, [...(steps.get(target) ?? []), ...more]);
  for (const statement of statements) {
    if ('target' in statement) {
      add(statement.target, [statement]);
      continue;
    }
    const inner = statement.arms.map((arm) => stepsByTarget(arm.statements));
    for (const target of new Set(inner.flatMap((ofArm) => [...ofArm.keys()]))) {
      const arms = statement.arms.map(({ condition }, index): Arm => ({
        tests: condition === null ? null : [condition],
        steps: inner[index].get(target) ?? [],
      }));
      add(target, chain(statement.exclusive ? merged(arms) : arms));
    }
  }
  return steps;
}

function patternOf(steps: readonly Step[]): string {
  return steps
    .map((step) =>
      'tests' in step ? `${step.tests.join()}(${patternOf(step.then)})(${patternOf(step.otherwise)})` : '=',
    )
    .join(' ');
}

/** The steps of several signals that have one pattern. */
function zipped(members: readonly (readonly Step[])[]): Step[] {
  return members[0].flatMap((first, index): Step[] => {
    const steps = members.map((member) => member[index]);
    if (!('tests' in first)) return steps;
    const side = (name: 'then' | 'otherwise'): Step[] =>
      zipped(steps.map((step) => ('tests' in step ? step[name] : [])));
    return [{ tests: first.tests, then: side('then'), otherwise: side('otherwise') }];
  });
}

export function groupedByPattern(members: readonly (readonly Step[])[]): Step[][] {
  const groups = new Map<string, (readonly Step[])[]>();
  for (const steps of members) groups.set(patternOf(steps), [...(groups.get(patternOf(steps)) ?? []), steps]);
  return [...groups.values()].map(zipped);
}

/** Each net that the steps read, with a signal that it helps to set. */
export function readsOf(steps: readonly Step[]): { net: Net; target: Net }[] {
  return steps.flatMap((step) => {
    if (!('tests' in step)) return { net: step.value, target: step.target };
    const inner = [...readsOf(step.then), ...readsOf(step.otherwise)];
    return [...step.tests.map((net) => ({ net, target: inner[0].target })), ...inner];
  });
}

export function stepLines(expressions: Expressions, steps: readonly Step[], operator: '=' | '<='): string[] {
  return steps.flatMap((step) => {
    if (!('tests' in step)) return expressions.assignment(step.target, step.low, step.value, operator);
    const owner = expressions.nameOf(readsOf([step])[0].target);
    const [then, otherwise] = [step.then, step.otherwise].map((side) =>
      stepLines(expressions, side, operator),
    );
    if (then.length === 0) return block(`if (${expressions.noneOf(step.tests, owner)})`, otherwise);
    const head = block(`if (${expressions.anyOf(step.tests, owner)})`, then);
    if (otherwise.length === 0) return head;
    const isChain = step.otherwise.length === 1 && 'tests' in step.otherwise[0];
    return withElse(
      head,
      isChain ? [`else ${otherwise[0]}`, ...otherwise.slice(1)] : block('else', otherwise),
    );
  });
}
