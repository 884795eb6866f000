/** What an experiment is given, and what it gives back. */
import type { z } from 'zod';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import type { Journal } from '../journal.ts';
import type { Openings } from '../match/openings.ts';
import type { DesignEntrant, Listeners } from '../players/openPlayer.ts';
import type { Plot } from './plot.ts';

/** One line of the table, the CSV file and the JSON's `rows`. Null is what was not measured. */
export type Row = Readonly<Record<string, string | number | null>>;

export interface Column {
  /** In a row, and so in the CSV file and in JSON. */
  readonly key: string;
  readonly title: string;
  /** In the table; the files keep more. */
  readonly decimals?: number;
}

/** What is known of the results before any work: enough to tell an earlier run's files from a user's. */
export interface Outline {
  readonly title: string;
  readonly columns: readonly Column[];
  /** How each further file starts, by its extension. */
  readonly attachments?: Readonly<Record<string, RegExp>>;
}

export interface Findings {
  /** The method, in a sentence or two, to stand under the table. */
  readonly notes: readonly string[];
  readonly rows: readonly Row[];
  readonly plot: Plot;
  /** The checks that failed, a sentence each. With any, the command's exit status is 1. */
  readonly failures?: readonly string[];
  /** Further files, by their extension. */
  readonly attachments?: Readonly<Record<string, string>>;
}

export interface ExperimentSetup {
  /** The design, the device and the engine's options. */
  readonly subject: DesignEntrant;
  /** Rising, from `--depths`. Like `games`, it is left out where the user did not say. */
  readonly depths?: readonly number[];
  readonly games?: number;
  /** From `--only`. */
  readonly searches?: 'core' | 'host';
  /** False with `--no-luts`. */
  readonly synthesizes?: boolean;
  readonly concurrency: number;
  /** Empty if the user named none. */
  positions(): Promise<PositionRecord[]>;
  openings(): Promise<Openings>;
  /** The results of earlier runs with the same subject and these settings; it keeps each new one at once. */
  journal<Value>(settings: Readonly<Record<string, unknown>>, schema: z.ZodType<Value>): Journal<Value>;
  readonly progress: {
    start(label: string, total?: number): void;
    /** Changes the label. */
    step(label: string): void;
    advance(): void;
  };
  /** For an engine that is opened, and for the experiment's own warnings. */
  readonly listeners: Required<Listeners>;
}

export type Experiment = (experimentSetup: ExperimentSetup) => Promise<Findings>;
