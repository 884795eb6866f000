/** A core as a library: FENs in, UCI moves and centipawns out, with the names of the command line's JSON. */
import { outlookOf } from '../../machine/protocol/scores.ts';

export interface CoreOptions {
  /** A preset's name, or a design file. `brutus` by default. */
  readonly design?: string | URL;
  /** `sim`, the Verilog in the built-in simulator, by default. `model` is the software reference. */
  readonly device?: 'sim' | 'verilator' | 'icarus' | 'model';
  /** How many requests `sim` runs side by side in each thread: 1 by default. */
  readonly lanes?: 1 | 128;
  /** 1 by default. */
  readonly threads?: number;
}

export interface PerftOptions {
  readonly depth: number;
  /** Stops the work, which then resolves with the status `aborted`. */
  readonly signal?: AbortSignal;
}

export interface SearchOptions extends PerftOptions {
  /** The most nodes to enter. */
  readonly nodes?: number;
}

interface Answer {
  /** What the core spent on the request; null on `model`. */
  readonly cycles: number | null;
}

export interface MovesAnswer extends Answer {
  /** In the order of the search. */
  readonly moves: readonly string[];
}

export interface EvaluateAnswer extends Answer {
  /** For the side to move. */
  readonly score: number;
  /** White's advantage in each term, by name. */
  readonly terms: Readonly<Record<string, { readonly middlegame: number; readonly endgame: number }>>;
}

export interface PerftAnswer extends Answer {
  readonly status: 'done' | 'aborted';
  readonly leaves: number;
}

export interface SearchAnswer extends Answer {
  readonly status: 'done' | 'aborted' | 'nodeLimit';
  readonly bestMove: string | null;
  /** For the side to move; null for a mate, and if the search stopped before it had a score. */
  readonly score: number | null;
  /** The distance in moves, negative when being mated. */
  readonly mate: number | null;
  readonly nodes: number;
}

/** Requests may overlap: they wait their turn, and none affects another's result. */
export interface Core {
  /** The design's hash, as the core gives it. */
  readonly hash: string;
  moves(fen: string): Promise<MovesAnswer>;
  evaluate(fen: string): Promise<EvaluateAnswer>;
  perft(fen: string, options: PerftOptions): Promise<PerftAnswer>;
  search(fen: string, options: SearchOptions): Promise<SearchAnswer>;
  /** Rejects the requests in flight and frees everything. */
  close(): Promise<void>;
}

/** Builds a design for a device, or finds it in the cache. */
export async function openCore(options: CoreOptions = {}): Promise<Core> {
  // A design file imports this entry point too, and should not wait for the devices to load.
  const { open, positionOf } = await import('./opening.ts');
  const { device, termNames } = await open(options);
  return {
    hash: device.hello.hash,
    async moves(fen) {
      const { moves, cycles } = await device.run({ kind: 'moves', position: positionOf(fen) });
      return { moves, cycles };
    },
    async evaluate(fen) {
      const { score, terms, cycles } = await device.run({ kind: 'evaluate', position: positionOf(fen) });
      return {
        score,
        terms: Object.fromEntries(termNames.map((name, index) => [name, terms[index]])),
        cycles,
      };
    },
    async perft(fen, { depth, signal }) {
      const job = { kind: 'perft', position: positionOf(fen), depth } as const;
      const { status, leaves, cycles } = await device.run(job, { signal });
      return { status, leaves, cycles };
    },
    async search(fen, { depth, nodes: nodeLimit, signal }) {
      const job = { kind: 'search', position: positionOf(fen), depth, nodeLimit } as const;
      const { status, bestMove, score, nodes, cycles } = await device.run(job, { signal });
      return { status, bestMove, ...outlookOf(score), nodes, cycles };
    },
    close: () => device.close(),
  };
}
