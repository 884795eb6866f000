import { InputError } from '../../../platform/errors.ts';
import { quote } from '../../../platform/wording/printable.ts';
import type { GameClock } from '../../engine/engine.ts';

export interface TimeControl {
  /** After so many, the base time is added again; null in sudden death. */
  readonly moves: number | null;
  readonly baseMs: number;
  readonly incrementMs: number;
}

const FORM = /^(?:(\d{1,4})\/)?(?:(\d{1,4}):)?(\d{0,6}\.?\d{1,6})(?:\+(\d{0,6}\.?\d{1,6}))?$/;

/** `MOVES/MINUTES:SECONDS+INCREMENT`, of which only the seconds are needed. */
export function parseTimeControl(text: string): TimeControl {
  const [, moves, minutes = '0', seconds = '0', increment = '0'] = [...(FORM.exec(text.trim()) ?? [])] as (
    string | undefined
  )[];
  const baseMs = Math.round((Number(minutes) * 60 + Number(seconds)) * 1000);
  if (baseMs === 0 || Number(moves) === 0) {
    const forms = '10+0.1 (seconds and an increment), 40/60 (moves in seconds) or 2:30';
    throw new InputError(`${quote(text)} is not a time control such as ${forms}.`);
  }
  return { moves: moves ? Number(moves) : null, baseMs, incrementMs: Math.round(Number(increment) * 1000) };
}

/** As in a PGN tag. */
export function formatTimeControl({ moves, baseMs, incrementMs }: TimeControl): string {
  return `${moves === null ? '' : `${moves}/`}${baseMs / 1000}${incrementMs === 0 ? '' : `+${incrementMs / 1000}`}`;
}

/** One side's clock. */
export class Clock {
  private remainingMs: number;

  /** The moves of the opening count towards the first control, as they do for an XBoard engine. */
  constructor(
    private readonly control: TimeControl,
    private movesMade: number,
  ) {
    this.remainingMs = control.baseMs;
  }

  read(): GameClock {
    const { moves, incrementMs } = this.control;
    const reading = { remainingMs: Math.floor(this.remainingMs), incrementMs };
    return moves === null ? reading : { ...reading, movesToGo: moves - (this.movesMade % moves) };
  }

  /** Charges a move, and says by how much it was late: zero if it was in time. */
  charge(elapsedMs: number): number {
    const { moves, baseMs, incrementMs } = this.control;
    const left = this.remainingMs - elapsedMs;
    this.movesMade++;
    this.remainingMs = Math.max(left, 0) + incrementMs + (moves && this.movesMade % moves === 0 ? baseMs : 0);
    return Math.max(-left, 0);
  }
}
