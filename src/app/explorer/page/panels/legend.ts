import { el, type Content } from '../../../../platform/wording/markup.ts';
import type { Circuit } from '../../circuit/circuit.ts';
import { drawHatching, drawLamp, drawSuperPiece, drawWinner, drawWire } from '../../figures/marks.ts';
import type { WireKind } from '../../signals/generatorMap.ts';

const MIDDLE = { x: 12, y: 12 };

function entry(name: string, width: number, mark: Content): Content {
  return el('li', {}, el('svg', { viewBox: `0 0 ${width} 24`, 'aria-hidden': 'true' }, mark), name);
}

function wire(kind: WireKind, name: string): Content {
  const width = kind === 'push' ? 20 : 34;
  return entry(
    name,
    width,
    drawWire(kind, { x: 2, y: 12 }, { x: width, y: 12 }, kind === 'ray' || kind === 'push' ? 2 : 7),
  );
}

const MESH = [
  wire('ray', 'ray'),
  wire('knight', 'knight'),
  wire('king', 'king'),
  wire('pawn', 'pawn'),
  wire('push', 'push'),
];

export function legendOf(generator: Circuit['generator']): Content {
  const lamp = (name: string): Content => entry(name, 24, drawLamp(MIDDLE, true, null));
  const frame = (name: string): Content => entry(name, 24, drawWinner(MIDDLE, 22));
  const ring = (name: string): Content => entry(name, 24, drawSuperPiece(MIDDLE, 10));
  const withArbiters = [
    MESH,
    ring('super-piece'),
    entry('priority', 24, drawLamp(MIDDLE, true, 3)),
    entry('not asking', 24, drawLamp(MIDDLE, false, null)),
    frame('winner'),
    entry('masked', 24, drawHatching(MIDDLE, 20)),
  ];
  const legends: Record<Circuit['generator'], Content> = {
    split: withArbiters,
    shared: withArbiters,
    sequential: [
      frame('from-register'),
      wire('ray', 'step'),
      wire('knight', 'jump'),
      ring('guarded'),
      lamp('test passes'),
    ],
    charm: [MESH, ring('super-piece'), lamp('in the set'), frame('bit-scan')],
  };
  return legends[generator];
}
