/** The search's options. A node consults them by rising number. docs/contributing.md shows how to add one. */
export { repetition as option10 } from './repetition/option.ts';
export { table as option20 } from './table/option.ts';
export { futility as option30 } from './futility/option.ts';
export { nullMove as option40 } from './nullMove/option.ts';
export { delta as option50 } from './delta/option.ts';
export { safeCaptures as option60 } from './safeCaptures/option.ts';
export { reductions as option70 } from './reductions/option.ts';
export { checkExtension as option80 } from './checkExtension/option.ts';
