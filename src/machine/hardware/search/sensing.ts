/** Wires up what the controller's options need to know. */
import {
  any,
  mux,
  pack,
  UInt,
  type Bool,
  type ModuleBuilder,
  type ValueOf,
} from '../../../compiler/hdl/index.ts';
import type { Sizes } from '../../parts/job.ts';
import type { SearchOptions } from '../../parts/searchOptions.ts';
import type { Load, Move, PositionState, Step } from '../../parts/shapes.ts';
import { bySide, type Census } from '../../parts/signals.ts';
import { hasher, Key, TableKey } from '../board/hasher.ts';
import type { History } from '../board/history.ts';
import type { Senses } from './options/senses.ts';

interface Sources {
  readonly load: ValueOf<typeof Load>;
  readonly history: History;
  readonly step: Step;
  readonly position: PositionState;
  readonly census: Census;
  readonly offer: Move;
  /** The offer is made in this cycle. */
  readonly movesPiece: Bool;
  readonly targetIsDefended: Bool;
}

const PIECES = ['knight', 'bishop', 'rook', 'queen'] as const;
/** The side to move and the castling rights have the key's lowest bits. */
const EN_PASSANT_SHIFT = 5;

export function connectSenses(
  m: ModuleBuilder,
  on: SearchOptions & Sizes,
  senses: Senses,
  from: Sources,
): void {
  const { load, history, census, step, offer, movesPiece } = from;
  const { turn, rights } = from.position;
  if (on.nullMove) {
    senses.moverHasPieces.set(
      bySide(turn, (colour) => any(PIECES.map((kind) => census[colour][kind].any()))),
    );
  }
  if (on.safeCaptures) senses.targetIsDefended.set(from.targetIsDefended);
  if (!on.repetition && !on.table) return;

  const Whole = TableKey(on.table);
  const keys = m.instance('hasher', hasher(on.stackPlies, on.repetition === true, Whole), {
    ...{ load, step, offer, movesPiece, turn },
    castling: rights.castling,
  });
  senses.loading.set({ valid: load.place, square: load.square });
  if (on.repetition) {
    keys.history.set(history);
    senses.key.set(keys.key.truncate(Key.width));
    senses.earlier.set(keys.earlier);
    senses.historyLength.set(history.length);
  }
  if (on.table) {
    const passed = mux(rights.enPassant.possible, UInt(4).from(pack([rights.enPassant])), 0);
    senses.tableKey.set(keys.key.xor(Whole.from(passed.extend(Whole.width).shl(EN_PASSANT_SHIFT))));
  }
}
