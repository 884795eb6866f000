/** The page's state: a place, and the run that belongs to it. Panels listen, draw, and ask to go elsewhere. */
import { parseFen } from '../../../machine/chess/fen.ts';
import { squareNumber } from '../../../machine/chess/squares.ts';
import { canShow } from '../circuit/circuit.ts';
import type { Scene } from '../figures/scene.ts';
import { arrayOf, momentAt } from '../run/moment.ts';
import { pause, Run } from '../run/run.ts';
import { judge, type ReferenceAnswer, type Verdict } from '../run/verdict.ts';
import type { Request } from '../signals/searcher.ts';
import { byId } from './dom.ts';
import { gameOf, type Game } from './game.ts';
import type { Library, LoadedCircuit } from './library.ts';
import { changed, homePlace, type Place } from './place.ts';

const MS_BETWEEN_PROGRESS = 150;
export const PLAYING_DEPTH = 3;

interface Job extends LoadedCircuit {
  readonly run: Run;
  reference: ReferenceAnswer | null;
  verdict: Verdict | null;
}

/** All that a panel needs to draw itself. */
export interface PageState extends Readonly<Job> {
  readonly place: Place;
  readonly scene: Scene;
  /** Null outside a game. */
  readonly game: Game | null;
}

export function isCircuitsTurn({ side }: Place, game: Game | null): boolean {
  return game !== null && game.result === null && game.position.turn !== side;
}

function requestOf(place: Place, game: Game | null): Request {
  const { mode, fen, depth, killers } = place;
  if (game === null) return { position: parseFen(fen), depth: mode === 'workshop' ? null : depth, killers };
  return {
    position: game.position,
    depth: isCircuitsTurn(place, game) ? depth || PLAYING_DEPTH : null,
    killers,
  };
}

export class Explorer {
  place: Place;
  /** Null while a new run is starting. */
  page: PageState | null = null;
  /** Null outside a game. */
  game: Game | null = null;
  private readonly phone = matchMedia('(max-width: 620px)');
  private job: Job | null = null;
  private wanted: { readonly key: string } | null = null;
  private readonly painters: ((page: PageState) => void)[] = [];
  private readonly followers: ((place: Place, isMilestone: boolean) => void)[] = [];

  constructor(readonly library: Library) {
    this.place = homePlace(library.designs[0]);
    this.phone.addEventListener('change', () => this.draw());
  }

  onDraw(paint: (page: PageState) => void): void {
    this.painters.push(paint);
  }

  onGo(follow: (place: Place, isMilestone: boolean) => void): void {
    this.followers.push(follow);
  }

  /** The browser's Back button returns to the place before a milestone. */
  go(change: Partial<Place>, isMilestone: boolean = false): void {
    const [before, place] = [this.place, changed(this.place, change)];
    this.place = place;
    if (place.mode !== 'play') this.game = null;
    else if (this.game === null || before.fen !== place.fen || before.moves !== place.moves) {
      this.game = gameOf(place.fen, place.moves);
    }
    for (const follow of this.followers) follow(place, isMilestone);
    const request = requestOf(place, this.game);
    const key = JSON.stringify([place.design, request]);
    if (key === this.wanted?.key) this.draw();
    else void this.work(place.design, request, key);
  }

  private async work(design: string, asked: Request, key: string): Promise<void> {
    const ticket = { key };
    [this.wanted, this.job, this.page] = [ticket, null, null];
    byId('stage').ariaBusy = 'true';
    const machine = await this.library.machine(design);
    // The place keeps its depth, for the next design that can search.
    const request = machine.circuit.nodeLimit === 0 ? { ...asked, depth: null } : asked;
    const job: Job = {
      ...machine,
      run: await Run.start(machine.circuit, request),
      reference: null,
      verdict: null,
    };
    if (this.wanted !== ticket) return;
    this.job = job;
    for (let drawnAt = -Infinity; job.run.advance() === null; await pause()) {
      if (this.wanted !== ticket) return;
      if (performance.now() - drawnAt < MS_BETWEEN_PROGRESS) continue;
      this.draw();
      drawnAt = performance.now();
    }
    if (this.wanted !== ticket) return;
    const replied = this.library.askReference(design, request);
    this.draw();
    const reply = await replied;
    if (typeof reply === 'string')
      job.verdict = { agrees: false, matched: Infinity, text: `The reference failed: ${reply}` };
    else [job.reference, job.verdict] = [reply, judge(job.run, reply)];
    this.draw();
  }

  private draw(): void {
    const { job, game } = this;
    if (job === null) return;
    const place = canShow(job.circuit, this.place.array ?? '') ? this.place : { ...this.place, array: null };
    const moment = momentAt(job.run, Math.min(place.cycle, job.run.lastCycle));
    const scene: Scene = {
      moment,
      array: arrayOf(moment, place.array),
      square: place.square && squareNumber(place.square),
      half: place.half,
      term: job.circuit.terms.find((term) => term === place.term) ?? null,
      node: place.node,
      verdict: job.verdict,
      format: this.phone.matches ? 'narrow' : 'wide',
    };
    const page = (this.page = { ...job, place, scene, game });
    for (const paint of this.painters) paint(page);
    byId('stage').ariaBusy = 'false';
  }
}
