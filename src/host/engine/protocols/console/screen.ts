/** What the console shows a person. */
import { rankLetters } from '../../../../machine/chess/fen.ts';
import type { Position, UciMove } from '../../../../machine/chess/position.ts';
import { isInCheck } from '../../../../machine/chess/rules.ts';
import { FILES } from '../../../../machine/chess/squares.ts';
import { describeScore, outlookOf } from '../../../../machine/protocol/scores.ts';
import { counted } from '../../../../platform/wording/numbers.ts';
import { printable } from '../../../../platform/wording/printable.ts';
import type { Decision, EngineOption, Limits, Variation } from '../../engine.ts';
import { inSan, type Scoresheet } from '../scoresheet.ts';

export const HELP = [
  'Type a move as Nf3 or g1f3, and the engine replies. Or:',
  '  go            let the engine play the side to move',
  '  stop          make it move now, or end an analysis or a perft',
  '  force         move for both sides, until the next go',
  '  undo          take back your last move',
  '  hint          ask for a move',
  '  analyze       think about this position until the next command',
  '  draw, resign  offer a draw; give up',
  '  new           start again, with White',
  '  fen [FEN]     show the position, or set one up',
  '  board, flip   draw the board; turn it round',
  '  moves, book   list the legal moves; those of the book',
  '  level N       from 1, the weakest, to 8',
  '  time S        think for S seconds a move',
  '  depth N       think N plies deep',
  '  post, nopost  show or hide the thinking',
  '  perft N       count the leaves under each move',
  '  pgn           show the game',
  '  save FILE     add the game to a PGN file',
  '  options       list the options; set NAME=VALUE changes one',
  '  quit',
];

/** White's men are capitals, and the last move's squares stand in brackets. */
export function drawBoard(game: Scoresheet, isFlipped: boolean): string[] {
  const turned = <T>(items: readonly T[]): T[] => (isFlipped ? [...items].reverse() : [...items]);
  const last = game.moves.at(-1) ?? '';
  const ranks = rankLetters(game.position.board).map((letters, index) => {
    const squares = [...letters].map((letter, file) =>
      last.includes(`${FILES[file]}${8 - index}`) ? `[${letter}]` : ` ${letter} `,
    );
    return ` ${8 - index} |${turned(squares).join('')}|`;
  });
  const edge = `   +${'-'.repeat(24)}+`;
  return ['', edge, ...turned(ranks), edge, `     ${turned(FILES).join('  ')}`, ''];
}

export function describeTurn(position: Position): string {
  return `${position.turn === 'white' ? 'White' : 'Black'} to move${isInCheck(position) ? ', in check' : ''}.`;
}

/** `12. Nf3 Nc6 13. O-O`, or `12... Nc6`. */
function numbered(position: Position, moves: readonly UciMove[]): string {
  const firstPly = 2 * position.fullmoveNumber + (position.turn === 'black' ? 1 : 0);
  const withNumber = (san: string, index: number): string => {
    const [number, isBlack] = [(firstPly + index) >> 1, (firstPly + index) % 2 === 1];
    return !isBlack ? `${number}. ${san}` : index === 0 ? `${number}... ${san}` : san;
  };
  return inSan(position, moves).map(withNumber).join(' ');
}

function inPawns(value: number): string {
  const { score } = outlookOf(value);
  return score === null ? describeScore(value) : `${score > 0 ? '+' : ''}${(score / 100).toFixed(2)}`;
}

export function describeVariation(position: Position, { depth, score, elapsedMs, moves }: Variation): string {
  const seconds = `${(elapsedMs / 1000).toFixed(1)} s`;
  return `${String(depth).padStart(3)} ${inPawns(score).padStart(11)} ${seconds.padStart(8)}  ${numbered(position, moves)}`;
}

export function describeDecision(position: Position, move: UciMove, decision: Decision): string {
  const { fromBook, score, depth, nodes } = decision;
  const grounds = fromBook ? 'book' : `${inPawns(score)}, depth ${depth}, ${counted(nodes, 'node')}`;
  return `Cassius plays ${numbered(position, [move])} (${grounds}).`;
}

export function describeLimits({ depth, moveTimeMs = 0 }: Limits): string {
  return `Cassius thinks ${depth ? `${counted(depth, 'ply', 'plies')} deep` : `for ${moveTimeMs / 1000} s a move`}.`;
}

export function describeOptions(options: readonly EngineOption[]): string[] {
  const settings = options.map((option) =>
    option.type === 'button' ? option.name : printable(`${option.name}=${option.default}`),
  );
  const width = Math.max(...settings.map(({ length }) => length));
  return options.map(({ description }, index) => `  ${settings[index].padEnd(width)}  ${description}`);
}
