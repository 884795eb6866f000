/** The modules that a design may replace with its own. */
import type { ModuleDefinition } from '../../compiler/hdl/index.ts';
import type { Sizes } from '../signals/job.ts';
import { controllerPorts, type ControllerPorts } from './controllerPorts.ts';
import type { SearchTwin } from './searchTwin.ts';
import { aggressorSquarePorts, threatSquarePorts, victimSquarePorts } from './squarePorts.ts';

/** The inputs and outputs of each replaceable module, to spread into `defineModule`. */
export const ports = {
  victimSquare: victimSquarePorts,
  aggressorSquare: aggressorSquarePorts,
  threatSquare: threatSquarePorts,
  controller: controllerPorts,
};

export const SQUARE_PARTS = ['victimSquare', 'aggressorSquare', 'threatSquare'] as const;
export type SquarePart = (typeof SQUARE_PARTS)[number];

export type SquareModule<Part extends SquarePart> = ModuleDefinition<
  (typeof ports)[Part]['inputs'],
  (typeof ports)[Part]['outputs']
>;

export type Controller = ModuleDefinition<ControllerPorts['inputs'], ControllerPorts['outputs']>;

export interface OwnSquare<Part extends SquarePart> {
  readonly module: SquareModule<Part>;
  /** The rules of chess are fixed, so a square can only behave as the stock one does. */
  readonly twin: 'stock';
}

export interface OwnController {
  readonly module: (sizes: Sizes) => Controller;
  /** The same search in software, or `stock` for a module that searches node for node as the stock one does. */
  readonly twin: SearchTwin | 'stock';
}

/** A design's own modules, checked and ready to instantiate. What is missing is stock. */
export type OwnModules = { readonly [Part in SquarePart]?: SquareModule<Part> } & {
  readonly controller?: Controller;
};
