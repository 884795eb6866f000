/** Compares a generator's list with the rules of chess. */
import { KIND_MASK, KING, opponentOf, PAWN } from '../../../machine/chess/pieces.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import {
  checkers,
  formatUci,
  isInCheck,
  isLegal,
  type Move,
  play,
  pseudoLegalMoves,
} from '../../../machine/chess/rules.ts';
import type { Details, Entry, Listing } from './bench.ts';
import type { Detail } from './contract.ts';
import type { MoveMode } from './modes.ts';

/** What the rules say of a position. */
export interface Ruling {
  readonly position: Position;
  /** The side not to move is in check, and then there are no moves. */
  readonly isIllegal: boolean;
  readonly legal: ReadonlyMap<UciMove, Move>;
  /** The pseudo-legal moves that are not legal. */
  readonly refused: ReadonlyMap<UciMove, Move>;
}

export interface Standard {
  readonly mode: MoveMode;
  /** The legal moves in the order of the search; only for `ordered`. */
  readonly orderOf?: (position: Position) => readonly UciMove[];
}

export function rulingOn(position: Position): Ruling {
  const isIllegal = checkers(position.board, opponentOf(position.turn)).length > 0;
  const [legal, refused] = [new Map<UciMove, Move>(), new Map<UciMove, Move>()];
  for (const move of isIllegal ? [] : pseudoLegalMoves(position)) {
    (isLegal(position, move) ? legal : refused).set(formatUci(move), move);
  }
  return { position, isIllegal, legal, refused };
}

/** A generator may give any code at all for a promotion. */
export function nameOf(move: Move): UciMove {
  const isKind = move.promotion === 0 || (move.promotion > PAWN && move.promotion < KING);
  return isKind ? formatUci(move) : `${formatUci({ ...move, promotion: 0 })}=${move.promotion}`;
}

/** The entries that the generator stands by. One that lists pseudo-legal moves stands by them all. */
export function offered({ entries }: Listing, mode: MoveMode): readonly Entry[] {
  return mode === 'pseudo-legal' ? entries : entries.filter(({ details }) => details.move_legal !== 0);
}

function wrongDetails(given: Details, ruled: Partial<Record<Detail, () => number | boolean>>): string[] {
  return (Object.keys(given) as Detail[]).flatMap((port) => {
    const wanted = ruled[port]?.() ?? given[port];
    return given[port] === Number(wanted) ? [] : `${port} is ${given[port]}, not ${Number(wanted)}`;
  });
}

function detailFaults(
  { position, isIllegal, legal, refused }: Ruling,
  entries: readonly Entry[],
  ending: Details,
): string[] {
  const isChecked = !isIllegal && isInCheck(position);
  const ofPosition = { illegal: () => isIllegal, ...(!isIllegal && { in_check: () => isChecked }) };
  const ofMoves = entries.flatMap((entry) => {
    const name = nameOf(entry);
    if (!legal.has(name) && !refused.has(name)) return [];
    const faults = wrongDetails(entry.details, {
      ...ofPosition,
      move_legal: () => legal.has(name),
      move_piece: () => position.board[entry.from] & KIND_MASK,
      move_captured: () => position.board[entry.to] & KIND_MASK,
      ...(legal.has(name) && { move_gives_check: () => isInCheck(play(position, entry)) }),
    });
    return faults.map((fault) => `with ${name}, ${fault}`);
  });
  return [...wrongDetails(ending, ofPosition).map((fault) => `at the end, ${fault}`), ...ofMoves];
}

const MAX_DETAILS_SHOWN = 3;

/** A sentence for each kind of difference. */
export function judge(ruling: Ruling, listing: Listing, { mode, orderOf }: Standard): string[] {
  if (listing.fault !== undefined) return [listing.fault];
  const { legal, refused, position } = ruling;
  const entries = offered(listing, mode);
  const names = entries.map(nameOf);
  const listed = new Set(names);
  const kinds = {
    missing: [...legal.keys()].filter((name) => !listed.has(name)),
    'extra, and pseudo-legal': mode === 'pseudo-legal' ? [] : [...listed].filter((name) => refused.has(name)),
    'extra, and not even pseudo-legal': [...listed].filter((name) => !legal.has(name) && !refused.has(name)),
    'listed more than once':
      listed.size < names.length
        ? [...listed].filter((name) => names.indexOf(name) < names.lastIndexOf(name))
        : [],
  };
  const faults = Object.entries(kinds).flatMap(([kind, moves]) =>
    moves.length > 0 ? `${kind}: ${moves.join(' ')}` : [],
  );
  const order = faults.length === 0 && !ruling.isIllegal ? (orderOf?.(position) ?? names) : names;
  const place = names.findIndex((name, index) => name !== order[index]);
  if (place >= 0)
    faults.push(`move ${place + 1} is ${names[place]}, but the order of the search has ${order[place]}`);
  return [...faults, ...detailFaults(ruling, entries, listing.ending).slice(0, MAX_DETAILS_SHOWN)];
}
