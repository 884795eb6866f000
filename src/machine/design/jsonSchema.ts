/** The JSON Schema of a design file, for editors. The package ships it as design.schema.json. */
import { z } from 'zod';
import { STOCK_TERMS } from '../parts/terms/stockTerms.ts';
import { DEFAULT_PRESET, PRESETS } from './presets.ts';
import { parametersSchema } from './schema.ts';

type Schema = z.core.JSONSchema.JSONSchema;

/** A file gives only what differs from its preset, but a list is replaced whole. A term may be `true`. */
function asChanges(schema: Schema): Schema {
  const { properties, anyOf, description } = schema;
  if (anyOf?.[0].const === false) return { description, anyOf: [{ type: 'boolean' }, asChanges(anyOf[1])] };
  // Not every editor reads the Unicode classes in our patterns.
  if (properties === undefined) return { ...schema, pattern: undefined };
  const changes = Object.entries(properties).map(
    ([key, inner]) => [key, asChanges(inner as Schema)] as const,
  );
  return { ...schema, required: undefined, properties: Object.fromEntries(changes) };
}

export function designJsonSchema(): Schema {
  const { $schema, oneOf = [] } = z.toJSONSchema(parametersSchema(STOCK_TERMS), { target: 'draft-7' });
  const [{ properties, ...brutus }] = oneOf.map(asChanges);
  return {
    $schema,
    title: 'Cassius design',
    ...brutus,
    properties: {
      $schema: { type: 'string' },
      extends: {
        description: `The preset whose options this design changes; ${DEFAULT_PRESET} unless architecture is given.`,
        enum: PRESETS.map(({ name }) => name),
      },
      ...properties,
    },
  };
}
