// What each search option of the core wins at equal cycles: npm run bench:options -- [GAMES_A_PAIRING] [PRESET]
// Eight pairings each split the eight options between two designs, so every game counts towards every option.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEngine } from '../src/host/cluster/openEngine.ts';
import { USUAL_ADJUDICATION } from '../src/host/lab/match/adjudication.ts';
import type { GameRecord, MatchConditions } from '../src/host/lab/match/gameRecord.ts';
import { loadOpenings } from '../src/host/lab/match/openings.ts';
import { playMatch } from '../src/host/lab/match/playMatch.ts';
import { describeElo, describeStanding, standingOf, sum } from '../src/host/lab/match/statistics.ts';
import { withTables } from '../src/host/lab/match/withTables.ts';
import type { DesignEntrant } from '../src/host/lab/players/openPlayer.ts';
import { countBits } from '../src/machine/chess/bitboard.ts';

const OPTIONS = [
  'nullMove',
  'futility',
  'delta',
  'checkExtension',
  'safeCaptures',
  'reductions',
  'repetition',
  'table',
];
const CYCLES_A_MOVE = 20_000;
const MOVES_TIMED = 24;

const [games = '100', base = 'brutus'] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'cassius-options-'));
const openings = await loadOpenings({ seed: 1, warn: console.warn });

/** A Hadamard matrix: any two options are on the same side in half of the pairings. */
const sign = (pairing: number, option: number): number => (countBits(pairing & (option ^ 3)) % 2 ? -1 : 1);

function writeDesign(pairing: number, side: number): string {
  const search = Object.fromEntries(OPTIONS.map((name, option) => [name, sign(pairing, option) === side]));
  const path = join(folder, `${pairing}${side > 0 ? 'a' : 'b'}.json`);
  writeFileSync(path, JSON.stringify({ extends: base, search }));
  return path;
}

/** The games are played on the model, with the nodes that the simulated Verilog reaches in the cycles allowed. */
async function nodesAMove(design: string): Promise<number> {
  const engine = openEngine({ design, device: 'sim', lanes: 1 });
  engine.setOption('CoreDepth', '3');
  let [nodes, cycles] = [0, 0];
  for (let index = 0; index < MOVES_TIMED; index++) {
    const spent = await engine.think(openings.at(index), { cycles: CYCLES_A_MOVE }).decision;
    nodes += spent.nodes;
    cycles += spent.cycles ?? NaN;
  }
  await engine.close();
  return Math.round((CYCLES_A_MOVE * nodes) / cycles);
}

async function playPairing(pairing: number): Promise<GameRecord[]> {
  const [ours, opponent] = [writeDesign(pairing, 1), writeDesign(pairing, -1)];
  const paces = { ours: { nodes: await nodesAMove(ours) }, opponent: { nodes: await nodesAMove(opponent) } };
  const names = { ours, opponent };
  const terms: MatchConditions = {
    event: 'Options',
    names,
    paces,
    adjudication: USUAL_ADJUDICATION,
    timeMarginMs: 0,
  };
  const entrant = (design: string): DesignEntrant => ({ engine: { design, device: 'model' }, options: [] });
  const records: GameRecord[] = [];
  const onGame = (record: GameRecord): void => void records.push(record);
  await withTables({ ours: entrant(ours), opponent: entrant(opponent) }, 1, {}, (tables) =>
    playMatch(tables, { games: Number(games), openings, terms, isWanted: () => true, onGame }),
  );
  const side = OPTIONS.filter((_, option) => sign(pairing, option) > 0).join(', ');
  const nodes = `${paces.ours.nodes} nodes against ${paces.opponent.nodes}`;
  console.log(`${side} against the rest (${nodes}): ${describeStanding(standingOf(records))}`);
  return records;
}

const standings = [];
for (const pairing of OPTIONS.keys()) standings.push(standingOf(await playPairing(pairing)));
rmSync(folder, { recursive: true });

const eloError = Math.hypot(...standings.map((standing) => standing.eloError)) / standings.length;
for (const [option, name] of OPTIONS.entries()) {
  const elo =
    sum(standings.map((standing, pairing) => sign(pairing, option) * standing.elo)) / standings.length;
  console.log(`${name.padEnd(16)} ${describeElo({ elo, eloError })}`);
}
