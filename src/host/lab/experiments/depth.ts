/** Thompson's experiment: what one more ply is worth, when an engine plays itself. */
import { InputError } from '../../../platform/errors.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { describeAdjudication, USUAL_ADJUDICATION } from '../match/adjudication.ts';
import { GameRecord, type MatchConditions } from '../match/gameRecord.ts';
import { repetitionWarning } from '../match/openings.ts';
import { playMatch } from '../match/playMatch.ts';
import { describeStanding, standingOf, sum } from '../match/statistics.ts';
import { withTables } from '../match/withTables.ts';
import type { Column, Findings, ExperimentSetup, Outline } from './experiment.ts';

const DEFAULT_DEPTHS = [2, 3, 4, 5, 6, 7];
const DEFAULT_GAMES = 100;
const BELLE = { name: 'Belle, about 250 a ply (Thompson)', value: 250 };
const TITLE = 'What one more ply is worth';

const COLUMNS: readonly Column[] = [
  { key: 'depth', title: 'depth' },
  { key: 'deeper', title: 'against' },
  { key: 'games', title: 'games' },
  { key: 'wins', title: 'deeper wins' },
  { key: 'draws', title: 'draws' },
  { key: 'losses', title: 'losses' },
  { key: 'score', title: 'score', decimals: 3 },
  { key: 'elo', title: 'Elo gain' },
  { key: 'eloError', title: '±95%' },
  { key: 'adjudicated', title: 'adjudicated' },
  { key: 'forfeits', title: 'forfeits' },
];

export const OUTLINE: Outline = {
  title: TITLE,
  columns: COLUMNS,
  attachments: { pgn: /^\[Event "Depth \d+ against \d+"]/ },
};

/** Our side is the deeper one. */
interface Pairing {
  readonly depth: number;
  readonly deeper: number;
  readonly records: GameRecord[];
}

function termsOf({ depth, deeper }: Pairing, name: string): MatchConditions {
  return {
    event: `Depth ${depth} against ${deeper}`,
    names: { ours: `${name}, depth ${deeper}`, opponent: `${name}, depth ${depth}` },
    paces: { ours: { depth: deeper }, opponent: { depth } },
    adjudication: USUAL_ADJUDICATION,
    timeMarginMs: 0,
  };
}

function findingsOf(pairings: readonly Pairing[], name: string, games: number): Findings {
  const rows = pairings.map(({ depth, deeper, records }) => {
    const { wins, draws, losses, score, elo, eloError } = standingOf(records);
    const adjudicated = records.filter(({ ending }) => ending === 'adjudication').length;
    const forfeits = records.filter(({ forfeit }) => forfeit !== null).length;
    return { depth, deeper, games, wins, draws, losses, score, elo, eloError, adjudicated, forfeits };
  });
  const method = `${name} against itself, ${counted(games, 'game')} a pair of depths`;
  const hasSweep = rows.some(({ score }) => score === 0 || score === 1);
  const inOrder = pairings.flatMap(({ records }) => records.toSorted((a, b) => a.number - b.number));
  return {
    notes: [
      `${method}.`,
      `Adjudication: ${describeAdjudication(USUAL_ADJUDICATION)}.`,
      ...(hasSweep ? ['A clean sweep is rated as if one more game had been drawn.'] : []),
    ],
    rows,
    plot: {
      title: TITLE,
      subtitle: `${method}; the bars are 95% intervals`,
      style: 'lines',
      categories: rows.map(({ depth, deeper }) => `${depth} v ${deeper}`),
      categoryTitle: 'Depths, in plies',
      valueTitle: 'Elo gain of the deeper side',
      scale: 'linear',
      series: [
        { name: 'Cassius', points: rows.map(({ elo, eloError }) => ({ value: elo, error: eloError })) },
      ],
      reference: rows.every(({ depth, deeper }) => deeper === depth + 1) ? BELLE : undefined,
    },
    attachments: { pgn: inOrder.map(({ pgn }) => pgn).join('') },
  };
}

export async function run(experimentSetup: ExperimentSetup): Promise<Findings> {
  const { subject, progress, depths = DEFAULT_DEPTHS, games = DEFAULT_GAMES } = experimentSetup;
  if (depths.length < 2)
    throw new InputError('The experiment needs two depths at least, as in --depths 2-7.');
  const openings = await experimentSetup.openings();
  const warning = repetitionWarning(openings, games);
  if (warning) experimentSetup.listeners.onWarning(warning);
  const settings = { openings: openings.digest, adjudication: USUAL_ADJUDICATION };
  const journal = experimentSetup.journal(settings, GameRecord);
  const keyOf = ({ depth, deeper }: Pairing, number: number): string => `${depth}v${deeper} game ${number}`;
  const pairings = depths.slice(1).map((deeper, index) => {
    const pairing: Pairing = { depth: depths[index], deeper, records: [] };
    const kept = Array.from({ length: games }, (_, game) => journal.get(keyOf(pairing, game + 1)));
    return { ...pairing, records: kept.filter((record) => record !== undefined) };
  });
  const entrants = { ours: subject, opponent: subject };
  const count = Math.min(experimentSetup.concurrency, games);
  return withTables(entrants, count, experimentSetup.listeners, async (tables) => {
    const [{ ours: name }] = await Promise.all(
      tables.map((table) => table.prepare([], { ours: {}, opponent: {} })),
    );
    progress.start('Playing', games * pairings.length);
    for (let kept = sum(pairings.map(({ records }) => records.length)); kept > 0; kept--) progress.advance();
    for (const pairing of pairings) {
      const terms = termsOf(pairing, name);
      const onGame = (record: GameRecord): void => {
        journal.add(keyOf(pairing, record.number), record);
        pairing.records.push(record);
        if (record.forfeit)
          experimentSetup.listeners.onWarning(
            `${terms.event}, game ${record.number}: ${record.forfeit.message}`,
          );
        progress.advance();
        progress.step(
          `${pairing.depth} v ${pairing.deeper}: ${describeStanding(standingOf(pairing.records))}`,
        );
      };
      const isWanted = (number: number): boolean => journal.get(keyOf(pairing, number)) === undefined;
      await playMatch(tables, { games, openings, terms, isWanted, onGame });
    }
    return findingsOf(pairings, name, games);
  });
}
