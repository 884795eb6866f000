/** The corners of docs/hardware/protocol.md that only a design with several cores has. */
import { START_POSITION as position } from '../../../machine/chess/fen.ts';
import type { Hello } from '../../../machine/protocol/codes.ts';
import type { Step } from './dialogue.ts';
import { answered, bare, type ReplyOracle, framed, type Request, requestFor } from './script.ts';
import { stopped, together, unanswered } from './script.ts';

const MOVES = { kind: 'moves', position } as const;
const SHORT_JOBS = [
  MOVES,
  { kind: 'evaluate', position },
  { kind: 'perft', position, depth: 1 },
  { kind: 'search', position, depth: 1 },
] as const;

const abortOf = ({ tag }: Request): Step => unanswered(bare('abort', tag));
const stop = (search: Request): Step => together(abortOf(search), stopped('search', search));

function pollNames({ tag }: Request): Step {
  return { send: [framed(bare('poll'))], replies: [{ ...bare('poll', tag), status: 'running' }] };
}

export function severalCores(oracle: ReplyOracle, { cores, maxDepth }: Hello): Record<string, Step[]> {
  if (cores === 1) return {};
  const endless = (tag: number): Request => requestFor({ kind: 'search', position, depth: maxDepth }, tag);
  // A request goes to the first free core, so the nth of these runs on core n.
  const running = Array.from({ length: cores }, (_, core) => endless(0x40 + core));
  const fill = running.map((search) => unanswered(search));
  const [queued, last] = [endless(0x80), running[cores - 1]];
  const allStopped = running.map((search) => stopped('search', search));
  const stopAll = together(...running.map(abortOf), ...allStopped);
  return {
    'each core answers while those before it search': [
      ...running.flatMap((search) => [
        oracle.hello(1),
        answered({ ...bare('hello', 2), code: 0x7f }, 'unsupported'),
        ...SHORT_JOBS.map((job) => oracle.job(job, 3)),
        unanswered(search),
      ]),
      stopAll,
    ],
    'a list of moves from every core at once': [
      together(...[...running, queued].map(({ tag }) => oracle.job(MOVES, tag))),
    ],
    'polls name each core in turn': [...fill, ...[...running, ...running].map(pollNames), stopAll],
    'an abort stops one core and no other': [
      ...fill,
      ...running.slice(0, -1).map(stop),
      pollNames(last),
      stop(last),
    ],
    'an abort of a job that waits for a core': [
      ...fill,
      together(unanswered(queued), abortOf(queued)),
      together(stop(last), stopped('search', queued)),
      ...running.slice(0, -1).map(stop),
    ],
    'a new epoch stops every core': [
      ...fill,
      together(unanswered(queued), oracle.hello(1, 9), ...allStopped, stopped('search', queued)),
    ],
    'a reset frees every core': [...fill, { ...together(...fill), reset: true }, stopAll],
  };
}
