/** The search tree so far: a row for each ply along one line of play, with the siblings of each move on it. */
import type { Position } from '../../../machine/chess/position.ts';
import { findUciMove, play } from '../../../machine/chess/rules.ts';
import { uciToSan } from '../../../machine/chess/san.ts';
import { afterPass, NULL_MOVE } from '../../../machine/reference/hooks.ts';
import { el, type Attributes, type Content } from '../../../platform/wording/markup.ts';
import type { Moment } from '../run/moment.ts';
import type { TreeNode } from '../run/recorder.ts';
import { scoreText } from '../words.ts';
import { box, CURRENT, INK, label, link, stroke, WIDTHS, type Figure, type Point } from './drawing.ts';
import type { Scene } from './scene.ts';

const [NODE_WIDTH, NODE_HEIGHT, PITCH, ROW_HEIGHT] = [116, 48, 122, 68];
const MOST_ROWS = 5;
/** How many siblings fit in a row, and where the first starts. */
const LAYOUTS = { wide: { across: 5, left: 80 }, narrow: { across: 2, left: 96 } } as const;
const LEGEND = [
  "Window and score are for the node's side to move. ",
  '✂ is a cut-off. Depth 0 is quiescence.',
];

interface Row {
  readonly siblings: readonly TreeNode[];
  readonly onLine: TreeNode;
  /** Before the row's moves. */
  readonly position: Position;
}

function childrenBy(node: TreeNode, cycle: number): TreeNode[] {
  return node.children.filter(({ madeAt }) => madeAt < cycle);
}

/** The node that the viewer has opened, if its move has been made by now. */
export function openedNode({ moment, node }: Scene): TreeNode | undefined {
  return node === null || node === undefined || node >= moment.cycle
    ? undefined
    : moment.run.record.made.find(({ madeAt }) => madeAt === node);
}

/** The line to the open node or the one on the board, and on through its latest child; when all is over, the best line. */
function lineOf({ node, cycle, isOver, run }: Moment, opened: TreeNode | undefined): TreeNode[] {
  const line: TreeNode[] = [];
  for (let at: TreeNode | null = opened ?? (isOver ? run.record.root : node); at; at = at.parent)
    line.unshift(at);
  const next = (parent: TreeNode): TreeNode | undefined => {
    const children = childrenBy(parent, cycle);
    if (!isOver) return children.at(-1);
    const score = parent.parent === null ? run.outcome?.score : parent.score;
    // A reduced search does not count if the same move is made again.
    const counts = (child: TreeNode, index: number): boolean =>
      child.leftAt < cycle && child.index >= 0 && children[index + 1]?.move !== child.move;
    const best = children.find((child, index) => counts(child, index) && -child.score === score);
    return best ?? (parent === opened || parent.parent === null ? children.at(0) : undefined);
  };
  const depth = Math.max(MOST_ROWS, line.length + 1);
  for (let at = next(line[line.length - 1]); at && line.length < depth; at = next(at)) line.push(at);
  return line;
}

function rowsOf(scene: Scene): Row[] {
  const { moment } = scene;
  let { position } = moment.run.request;
  const rows = lineOf(moment, openedNode(scene)).map((onLine) => {
    const row = {
      onLine,
      position,
      siblings: onLine.parent ? childrenBy(onLine.parent, moment.cycle) : [onLine],
    };
    const move = onLine.move === null ? null : findUciMove(position, onLine.move);
    if (move !== null) position = play(position, move);
    if (onLine.move === NULL_MOVE) position = afterPass(position);
    return row;
  });
  return rows.slice(-MOST_ROWS);
}

function detailOf(node: TreeNode, cycle: number): string {
  if (node.enteredAt <= cycle) return `α ${scoreText(node.alpha)}  β ${scoreText(node.beta)}`;
  if (node.leftAt > cycle) return 'legal?';
  return node.isIllegal ? 'illegal' : 'gives check';
}

const opening = ({ parent, madeAt }: TreeNode): string => `node=${parent ? madeAt : ''}`;

function nodeBox(
  { moment, verdict, node: opened }: Scene,
  node: TreeNode,
  position: Position,
  { x, y }: Point,
): Content {
  const { cycle } = moment;
  const hasLeft = node.leftAt <= cycle;
  const [isCutOff, isIllegal] = [hasLeft && node.isCutOff, hasLeft && node.isIllegal];
  const name = node.move === null ? 'root' : node.move === NULL_MOVE ? 'pass' : uciToSan(position, node.move);
  const score = hasLeft && node.index >= 0 ? `${isCutOff ? '✂ ' : ''}${scoreText(node.score)}` : '';
  const style: Attributes = {
    fill: isCutOff ? INK.paleOrange : hasLeft ? INK.faint : INK.paper,
    stroke: isCutOff ? INK.orange : INK.soft,
    'stroke-dasharray': isIllegal && '4 3',
    ...(node.madeAt === opened && { stroke: INK.text, 'stroke-width': 3 }),
    ...(node === moment.node && !moment.isOver && { ...CURRENT, ...(isCutOff && { fill: INK.paleOrange }) }),
  };
  const differs = verdict !== null && !verdict.agrees && node.index >= verdict.matched;
  const left = x - NODE_WIDTH / 2 + 6;
  return link(
    opening(node),
    `${name}, ${detailOf(node, cycle)}${score && `, returns ${score}`}`,
    box({ x, y }, NODE_WIDTH, NODE_HEIGHT, style),
    label(
      left,
      y - 10,
      el('tspan', { 'text-decoration': isIllegal && 'line-through' }, differs && '≠ ', name),
      {
        anchor: 'start',
        bold: true,
        size: name.length > 5 ? 13 : 15,
      },
    ),
    label(x + NODE_WIDTH / 2 - 5, y - 10, score, {
      anchor: 'end',
      bold: true,
      size: 14,
      fill: isCutOff ? INK.orange : INK.text,
    }),
    label(x, y + 11, detailOf(node, cycle), { size: 13.5, fill: INK.soft }),
  );
}

function drawRows(scene: Scene, rows: readonly Row[]): Content {
  const { across, left } = LAYOUTS[scene.format];
  const wires: Content[] = [];
  let parent: Point | null = null;
  const boxes = rows.map(({ siblings, onLine, position }, level) => {
    const first = Math.max(0, Math.min(siblings.indexOf(onLine) - (across >> 1), siblings.length - across));
    const shown = siblings.slice(first, first + across);
    const y = NODE_HEIGHT / 2 + 3 + level * ROW_HEIGHT;
    const at = (node: TreeNode): Point => ({
      x: left + (shown.indexOf(node) + (across - shown.length) / 2 + 0.5) * PITCH,
      y,
    });
    for (const node of shown) {
      const path = parent && `M${parent.x} ${parent.y}V${y - ROW_HEIGHT / 2}H${at(node).x}V${y}`;
      if (path && node === onLine) wires.push(stroke(path, INK.blue, 3));
      else if (path) wires.unshift(stroke(path, INK.line));
    }
    parent = at(onLine);
    const later = siblings.length - first - shown.length;
    const small = { size: 13, fill: INK.soft };
    const reach = (across - 1) >> 1;
    const more = (node: TreeNode, text: string, name: string, x: number): Content =>
      link(
        opening(node),
        `Show the ${name} moves at ply ${node.ply}`,
        box({ x, y }, 28, 34),
        label(x, y, text, { size: 12, fill: INK.blue, bold: true }),
      );
    return [
      label(2, y - 8, `ply ${onLine.ply}`, { anchor: 'start', bold: true, size: 14 }),
      onLine.index >= 0 && label(2, y + 10, `depth ${onLine.depth}`, { ...small, size: 12, anchor: 'start' }),
      first > 0 && more(siblings[Math.max(first - 1 - reach, 0)], `‹${first}`, `${first} earlier`, left - 14),
      later > 0 &&
        more(
          siblings[Math.min(first + across + reach, siblings.length - 1)],
          `${later}›`,
          `${later} later`,
          WIDTHS[scene.format] - 15,
        ),
      shown.map((node) => nodeBox(scene, node, position, at(node))),
    ];
  });
  return [wires, boxes];
}

export function searchTreeFigure(scene: Scene): Figure {
  const rows = rowsOf(scene);
  const isWide = scene.format === 'wide';
  const legend = isWide ? [LEGEND.join('')] : LEGEND;
  // On a wide page a figure that changed its height would change its scale at every step.
  const bottom = (isWide ? MOST_ROWS : rows.length) * ROW_HEIGHT;
  return {
    width: WIDTHS[scene.format],
    height: bottom + 18 * legend.length - 4,
    label: `The search tree in cycle ${scene.moment.cycle}`,
    body: [
      drawRows(scene, rows),
      legend.map((line, index) =>
        label(2, bottom + 3 + 18 * index, line, { anchor: 'start', size: 14, fill: INK.soft }),
      ),
    ],
  };
}
