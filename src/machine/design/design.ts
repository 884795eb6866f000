/** From a description to the design that the hardware and the reference engine are both built from. */
import type { OrderingOptions } from '../parts/orderings.ts';
import { stockPriorityRule, type PriorityRule } from '../parts/priorityRule.ts';
import { ruleFromTables, tabulatePriorities, type PriorityTables } from '../parts/priorityTables.ts';
import type { OwnModules } from '../parts/replaceable.ts';
import { PLAIN_SEARCH, type SearchOptions } from '../parts/searchOptions.ts';
import type { SearchTwin } from '../parts/searchTwin.ts';
import { Score } from '../parts/signals.ts';
import type { EvaluationTerm, WeightedTerm } from '../parts/term.ts';
import { outlineOf } from '../parts/termOutline.ts';
import { STOCK_TERMS } from '../parts/terms/stockTerms.ts';
import { PROTOCOL_VERSION, RESERVED_BUFFER_BYTES, type Capability, type Hello } from '../protocol/codes.ts';
import { checkDescription, codePartNames, type DesignDescription, type DesignParts } from './description.ts';
import { DesignError } from './designError.ts';
import { checkPartsFit, microcodeOf, wholeForm, type Microcode } from './forerunners.ts';
import { hashOf } from './hash.ts';
import { moduleDigests, ownModulesOf, searchTwinOf } from './ownModules.ts';
import { DEFAULT_PRESET, PRESETS } from './presets.ts';
import { DESIGN_VERSION, PARAMETER_SCHEMAS } from './schema.ts';
import type { Architecture, DesignParameters, SavedParameters } from './schema.ts';
import { prioritySchema } from './searchSchema.ts';
import { isRecord, parse } from './validation.ts';

export { DesignError };
export type { DesignDescription, DesignParameters };

export interface Design {
  /** Plain JSON: what `design.json` holds, and what resolves to this design again. */
  readonly saved: SavedParameters;
  /** The same for `brutus`. For another architecture, it is filled out with the options that it lacks. */
  readonly parameters: DesignParameters;
  /** The terms that are on, in the order in which a core reports them. */
  readonly terms: readonly WeightedTerm[];
  readonly priority: PriorityRule;
  readonly modules: OwnModules;
  /** Only in a design whose controller searches in its own way. */
  readonly searchTwin?: SearchTwin;
  /** Only in a machine with a writable control store. */
  readonly microcode?: Microcode;
  /** 16 hexadecimal digits that stand for everything but the name and the microcode. */
  readonly hash: string;
}

/** The name of a design that differs from its preset and gives no name of its own. */
const UNNAMED = 'custom';

/** Objects merge key by key; anything else, a list included, is replaced whole. */
function merge(base: unknown, change: unknown): unknown {
  if (change === undefined) return base;
  if (!isRecord(base) || !isRecord(change)) return change;
  const [old, changed] = [new Map(Object.entries(base)), new Map(Object.entries(change))];
  const keys = new Set([...old.keys(), ...changed.keys()]);
  return Object.fromEntries([...keys].map((key) => [key, merge(old.get(key), changed.get(key))]));
}

const withTerms = (terms: [string, unknown][]): unknown => ({
  evaluator: { terms: Object.fromEntries(terms) },
});

/** Puts a term's default weights in the place of `true`, and under an object that gives only some. */
function fillWeights(draft: unknown, known: readonly EvaluationTerm[]): unknown {
  const chosen = isRecord(draft) && isRecord(draft.evaluator) ? draft.evaluator.terms : undefined;
  if (!isRecord(chosen)) return draft;
  const filled = known
    .filter(({ name }) => Object.hasOwn(chosen, name) && chosen[name] !== undefined)
    .map(({ name, weights }): [string, unknown] => [
      name,
      chosen[name] === true ? weights : merge(weights, chosen[name]),
    ]);
  return merge(draft, withTerms(filled));
}

function ownPriorities({ parts, search }: DesignDescription): PriorityTables | undefined {
  if (parts?.priority === undefined) return undefined;
  const tables = parse(prioritySchema, tabulatePriorities(parts.priority), ['parts', 'priority']);
  if (search?.priority !== undefined && hashOf(search.priority) !== hashOf(tables)) {
    throw new DesignError('search.priority: cannot go together with a different rule in parts.priority');
  }
  return tables;
}

function resolveParameters(
  description: DesignDescription,
  known: readonly EvaluationTerm[],
): SavedParameters {
  const { name, cores, search, generator, evaluator, microcode, link, parts } = description;
  const presetName =
    description.extends ?? (description.architecture === undefined ? DEFAULT_PRESET : undefined);
  const preset = PRESETS.find((each) => each.name === presetName);
  const architecture = preset?.parameters.architecture ?? description.architecture ?? 'brutus';
  if ((description.architecture ?? architecture) !== architecture) {
    throw new DesignError(
      `architecture: must be ${architecture}, as in the preset ${presetName}, or left out`,
    );
  }
  checkPartsFit(architecture, parts ?? {});
  const given = Object.entries({ cores, search, generator, evaluator, microcode, link }).filter(
    ([, section]) => section !== undefined,
  );
  const priority = ownPriorities(description);
  const layers = [
    { version: DESIGN_VERSION, name: UNNAMED },
    preset?.parameters,
    // A preset's search options go with the stock controller. The description's own are refused later.
    parts?.controller && { search: PLAIN_SEARCH },
    given.length > 0 || parts ? { name: UNNAMED } : undefined,
    parts?.terms && withTerms(parts.terms.map((term) => [term.name, true])),
    priority && { search: { priority } },
    { architecture, name, ...Object.fromEntries(given) },
  ];
  return parse<SavedParameters>(
    PARAMETER_SCHEMAS[architecture](known),
    fillWeights(layers.reduce(merge), known),
  );
}

/** Weights that are each within their limit can still add up to too much, such as +2000 and -2000 a piece. */
function checkRange(weighted: WeightedTerm): void {
  const { width } = outlineOf(weighted);
  if (width <= Score.width) return;
  throw new DesignError(
    `evaluator.terms.${weighted.name}: with these weights its value needs ${width} bits, but a term has ` +
      `${Score.width}. Bring them closer to zero.`,
  );
}

/** For the hash, a stock term is known by its name, and a user's own by its circuit as well. */
function identityOf(weighted: WeightedTerm): unknown {
  return STOCK_TERMS.includes(weighted.term) ? weighted.name : [weighted.name, outlineOf(weighted).circuit];
}

/** Stock terms with their default weights or a preset's are known to fit, which keeps a preset quick to resolve. */
function isStock({ name, term, weights }: WeightedTerm): boolean {
  const shipped = PRESETS.map(
    ({ parameters }) => 'evaluator' in parameters && parameters.evaluator.terms[name],
  );
  const text = JSON.stringify(weights);
  return (
    STOCK_TERMS.includes(term) && [term.weights, ...shipped].some((each) => JSON.stringify(each) === text)
  );
}

/** Lists the code that the design needs. A term of its own that is off leaves no trace, so it is not needed. */
function withOwnParts<Saved extends SavedParameters>(parameters: Saved, parts: DesignParts): Saved {
  if (parameters.architecture === 'cheops') return parameters;
  const { evaluator } = parameters;
  const { terms: own = [] } = parts;
  const unused = own.map(({ name }) => name).filter((name) => evaluator.terms[name] === false);
  const terms = Object.fromEntries(
    Object.entries(evaluator.terms).filter(([name]) => !unused.includes(name)),
  );
  const ownParts = codePartNames({ ...parts, terms: own.filter(({ name }) => !unused.includes(name)) });
  return { ...parameters, evaluator: { ...evaluator, terms }, ...(ownParts.length > 0 && { ownParts }) };
}

function hashOfWired({
  parameters,
  terms,
  priority,
  modules,
}: Pick<Design, 'parameters' | 'terms' | 'priority' | 'modules'>): string {
  const { architecture, cores = 1, search, generator, evaluator, link } = parameters;
  return hashOf({
    architecture,
    cores: cores > 1 && cores,
    search: { ...search, priority: tabulatePriorities(priority) },
    generator,
    evaluator,
    link,
    termOrder: terms.map(identityOf),
    modules: moduleDigests(modules),
  });
}

/** Throws a `DesignError` for a description that is not valid, and an `HdlError` for a mistake in its circuits. */
export function resolveDesign(description: unknown): Design {
  const checked = checkDescription(description);
  const { parts = {} } = checked;
  const known = [...STOCK_TERMS, ...(parts.terms ?? [])];
  const given = resolveParameters(checked, known);
  const saved = withOwnParts(given, parts);
  const whole = (form: SavedParameters): DesignParameters =>
    form.architecture === 'brutus' ? form : wholeForm(form, known);
  const parameters = whole(given);
  const microcode = saved.architecture === 'cheops' ? microcodeOf(saved) : undefined;
  const { architecture, search, evaluator, link } = parameters;
  const terms = known.flatMap((term) => {
    const weights = evaluator.terms[term.name];
    return weights === false ? [] : [{ name: term.name, term, weights }];
  });
  terms.filter((term) => !isStock(term)).forEach(checkRange);
  const priority = search.priority === undefined ? stockPriorityRule : ruleFromTables(search.priority);
  const modules = ownModulesOf(parts, parameters);
  // One core serves any microprogram, so the hash of a cheops leaves that out.
  const hash =
    saved.architecture === 'cheops'
      ? hashOf({ architecture, search: saved.search, link })
      : hashOfWired({ parameters, terms, priority, modules });
  return {
    saved,
    parameters: whole(saved),
    terms,
    priority,
    modules,
    searchTwin: searchTwinOf(parts),
    microcode,
    hash,
  };
}

export type SearchChanges = SearchOptions & OrderingOptions;

/** The same machine, own parts and all, with other options in its stock controller. They must go together. */
export function withSearch(design: Design, changes?: SearchChanges): Design {
  if (changes === undefined) return design;
  const { saved, modules } = design;
  if (saved.architecture !== 'brutus' || modules.controller !== undefined) {
    const cause = modules.controller
      ? 'brings its own controller'
      : `has the ${saved.architecture} architecture`;
    throw new DesignError(
      `The design ${saved.name} ${cause}, which has no options for its search or its order.`,
    );
  }
  const parameters = { ...saved, search: { ...saved.search, ...changes } };
  return { ...design, saved: parameters, parameters, hash: hashOfWired({ ...design, parameters }) };
}

const CAPABILITIES_OF: Readonly<Record<Architecture, readonly Capability[]>> = {
  brutus: ['moves', 'evaluate', 'perft', 'search'],
  'belle-1976': ['moves', 'perft'],
  cheops: ['moves', 'perft', 'search', 'query', 'load'],
};

export function serves({ parameters }: Design, capability: Capability): boolean {
  return CAPABILITIES_OF[parameters.architecture].includes(capability);
}

/** What a core of this design answers to hello. */
export function helloOf({ parameters, microcode, hash }: Design): Hello {
  const { architecture, cores = 1, search, link } = parameters;
  return {
    protocol: PROTOCOL_VERSION,
    hash,
    capabilities: CAPABILITIES_OF[architecture],
    cores,
    bufferBytes: link.bufferBytes - RESERVED_BUFFER_BYTES,
    maxDepth: search.stackPlies - 1,
    counterBits: search.counterBits,
    ...(microcode && { program: microcode.id }),
  };
}
