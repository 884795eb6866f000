/** Stepping, running and the timeline, by button and by key. */
import { grouped } from '../../../../platform/wording/numbers.ts';
import { narrate } from '../../run/narration.ts';
import { STRIDES, type Stride } from '../../run/run.ts';
import { byId, onClick, show } from '../dom.ts';
import type { Explorer } from '../explorer.ts';
import { END } from '../place.ts';

/** These take the keys for themselves. A menu keeps only Up, Down and Enter, which do not step. */
const TYPED_INTO =
  'input:not([type=checkbox], [type=range]), dialog *, [data-mode=workshop], [data-mode=workshop] *';

class Transport {
  private timer = 0;

  constructor(private readonly explorer: Explorer) {}

  get stride(): Stride {
    return STRIDES.find((stride) => stride === byId<HTMLSelectElement>('stride').value) ?? 'cycle';
  }

  jump(cycle: number): void {
    this.setRunning(false);
    this.explorer.go({ cycle });
  }

  step(direction: 1 | -1, stride: Stride = this.stride): void {
    const moment = this.explorer.page?.scene.moment;
    if (moment) this.jump(moment.run.stepFrom(moment.cycle, stride, direction));
  }

  toggle(): void {
    if (this.timer === 0 && this.explorer.page?.scene.moment.isOver) this.explorer.go({ cycle: 0 });
    this.setRunning(this.timer === 0);
  }

  setRunning(isRunning: boolean): void {
    clearTimeout(this.timer);
    const delay = 1000 / Number(byId<HTMLSelectElement>('speed').value);
    this.timer = isRunning ? window.setTimeout(() => this.tick(), delay) : 0;
    show('run', isRunning ? 'Pause' : 'Run');
    byId('narration').ariaLive = isRunning ? 'off' : 'polite';
  }

  private tick(): void {
    const moment = this.explorer.page?.scene.moment;
    if (moment) this.explorer.go({ cycle: moment.run.stepFrom(moment.cycle, this.stride, 1) });
    this.setRunning(!this.explorer.page?.scene.moment.isOver);
  }
}

function listenToKeys(transport: Transport): void {
  const letters = STRIDES.flatMap((stride): [string, () => void][] => [
    [stride[0], () => transport.step(1, stride)],
    [stride[0].toUpperCase(), () => transport.step(-1, stride)],
  ]);
  const actions = new Map([
    ...letters,
    ['ArrowRight', () => transport.step(1)],
    ['ArrowLeft', () => transport.step(-1)],
    ['Home', () => transport.jump(0)],
    ['End', () => transport.jump(END)],
    ['r', () => transport.toggle()],
    ['?', () => byId<HTMLDialogElement>('help').showModal()],
  ]);
  addEventListener('keydown', (event) => {
    const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
    const isTaken =
      defaultPrevented ||
      altKey ||
      ctrlKey ||
      metaKey ||
      (target instanceof Element && target.matches(TYPED_INTO));
    const action = actions.get(key);
    if (isTaken || action === undefined) return;
    event.preventDefault();
    action();
  });
}

export function mountTransport(explorer: Explorer): void {
  const transport = new Transport(explorer);
  const timeline = byId<HTMLInputElement>('timeline');
  onClick('to-start', () => transport.jump(0));
  onClick('back', () => transport.step(-1));
  onClick('forward', () => transport.step(1));
  onClick('to-end', () => transport.jump(END));
  onClick('run', () => transport.toggle());
  onClick('open-help', () => byId<HTMLDialogElement>('help').showModal());
  timeline.addEventListener('input', () => transport.jump(timeline.valueAsNumber));
  listenToKeys(transport);
  explorer.onGo((_, isMilestone) => isMilestone && transport.setRunning(false));
  explorer.onDraw(({ run, scene: { moment } }) => {
    timeline.max = String(run.lastCycle);
    timeline.valueAsNumber = moment.cycle;
    show('cycle', grouped(moment.cycle));
    show('last-cycle', `${grouped(run.lastCycle)}${run.outcome ? '' : '…'}`);
    show('narration', narrate(moment));
  });
}
