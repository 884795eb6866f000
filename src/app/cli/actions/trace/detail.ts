/** One cycle in full, as text: the board beside the wires, lights and mask of an array. */
import { pieceLetter } from '../../../../machine/chess/pieces.ts';
import { FILES, fileOf, rankOf, RANKS } from '../../../../machine/chess/squares.ts';
import { arrayOf, type Moment } from '../../../explorer/run/moment.ts';
import { narrate } from '../../../explorer/run/narration.ts';
import { readPriorities } from '../../../explorer/signals/comparators.ts';
import type { Machinery, Wire } from '../../../explorer/signals/generatorMap.ts';
import { readWires } from '../../../explorer/signals/mesh.ts';
import { describeMicrostep } from '../../../explorer/signals/sequencer.ts';
import { has } from '../../../explorer/signals/signals.ts';

const BOARD_WIDTH = 19;
const LEGEND = [
  'wires: | - / \\ + rays, n knight, k king, p pawn, @ super-piece',
  'lights: * winner, 1-9 priority, o found but not asking; mask: # closed',
];

function board(title: string, symbolOn: (square: number) => string): string[] {
  const ranks = RANKS.map((_, rank) => FILES.map((__, file) => symbolOn(8 * rank + file)).join(' '));
  return [title, ...ranks.toReversed(), FILES.join(' ')];
}

function raySymbol({ from, to }: Wire): string {
  const [files, ranks] = [fileOf(to) - fileOf(from), rankOf(to) - rankOf(from)];
  if (files === 0 || ranks === 0) return files === 0 ? '|' : '-';
  return files === ranks ? '/' : '\\';
}

function wireSymbol(arriving: readonly Wire[]): string {
  const rays = new Set(arriving.filter(({ kind }) => kind === 'ray').map(raySymbol));
  if (rays.size > 0) return rays.size > 1 ? '+' : [...rays][0];
  const kind = arriving.at(0)?.kind;
  return kind === undefined ? '.' : { ray: '+', knight: 'n', king: 'k', pawn: 'p', push: 'p' }[kind];
}

function setBoard({ set }: Machinery): string[] {
  return board(set.title, (square) => (square === set.pointer ? '*' : has(set.squares, square) ? 'o' : '.'));
}

function machineryLines({ registers, table }: Machinery): string[] {
  return [
    LEGEND[0],
    'lights: * the square pointed at, o found',
    '',
    Object.entries(registers)
      .map(([name, value]) => `${name} ${value}`)
      .join(', '),
    '',
    table.title,
    ...table.lines.map((line, index) => `${index === table.current ? '>' : ' '} ${line}`),
  ];
}

export function detailOf(moment: Moment, arrayId: string | null): string[] {
  const { run, cycle, position, generator, state, transition, node } = moment;
  const { machinery } = generator;
  const array = arrayOf(moment, arrayId);
  const signals = run.signalsAt(cycle);
  const wires = readWires(signals, array);
  const priorities = array.choice && readPriorities(signals, array.choice);
  const lightOn = (square: number): string => {
    if (square === (array.choice?.winner ?? array.pointer)) return '*';
    if (priorities?.[square]) return String(Math.min(priorities[square], 9));
    return has(array.found, square) ? 'o' : '.';
  };
  const boards = [
    board(`${position.turn} to move`, (square) => pieceLetter(position.board[square])),
    board('wires', (square) =>
      square === array.superPiece ? '@' : wireSymbol(wires.filter(({ to }) => to === square)),
    ),
    board('lights', lightOn),
    machinery ? setBoard(machinery) : board('mask', (square) => (has(generator.open, square) ? '.' : '#')),
  ];
  const margin = [' ', ...RANKS.toReversed(), ' '];
  const exit = transition ? `, then ${transition.to} (${transition.guard ?? 'otherwise'})` : '';
  const microstep = describeMicrostep(signals, run.circuit);
  return [
    `Cycle ${cycle} of ${run.lastCycle}: ply ${node.ply}, state ${state}${exit}`,
    ...(microstep === null ? [] : [microstep]),
    `${array.title}: ${array.question}`,
    '',
    ...margin.map((rank, row) =>
      `${rank}  ${boards.map((lines) => lines[row].padEnd(BOARD_WIDTH)).join('')}`.trimEnd(),
    ),
    '',
    ...(machinery ? machineryLines(machinery) : LEGEND),
    '',
    narrate(moment),
  ];
}
