/** The lesson's text and question, and the checking of an answer. */
import { parseFen } from '../../../../machine/chess/fen.ts';
import { SQUARE_NAMES, squareNumber, type SquareName } from '../../../../machine/chess/squares.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { answerText, isRight, squaresNamedIn, type Answer, type Lesson } from '../../lessons/lesson.ts';
import { LESSONS } from '../../lessons/lessons.ts';
import { Run } from '../../run/run.ts';
import { byId, onChoice, onClick, onSubmit, show } from '../dom.ts';
import type { Explorer, PageState } from '../explorer.ts';
import { END, homePlace } from '../place.ts';
import { options } from './widgets.ts';

function answerField({ asksFor }: Lesson, { circuit }: PageState): Content {
  const common = { id: 'answer', 'aria-labelledby': 'question' };
  if (asksFor === 'state')
    return el('select', common, options(circuit.machine.states.map(({ name }) => [name, name])));
  return el('input', {
    ...common,
    autocomplete: 'off',
    placeholder: asksFor === 'number' ? 'a number' : 'e4 …',
  });
}

export class LessonStrip {
  private readonly passed = new Set<Lesson>();
  private asked = '';
  private aside = '';

  constructor(private readonly explorer: Explorer) {
    onChoice('lesson', (id) => void this.open(id));
    onClick(
      'next-lesson',
      () => void this.open(LESSONS[(LESSONS.indexOf(this.lesson) + 1) % LESSONS.length].id),
    );
    onClick('restart-lesson', () => void this.open(this.lesson.id));
    onClick('reveal', () => void this.reveal());
    onSubmit('lessons-strip', () => void this.check());
    byId('lessons-strip').addEventListener('input', ({ target }) => target === this.field && explorer.go({}));
    explorer.onDraw((page) => page.place.mode === 'lessons' && this.draw(page));
  }

  get lesson(): Lesson {
    return LESSONS.find(({ id }) => id === this.explorer.place.lesson) ?? LESSONS[0];
  }

  /** The squares of the answer so far, or null if the lesson asks for none. */
  get marked(): number[] | null {
    if (this.explorer.place.mode !== 'lessons' || this.lesson.asksFor !== 'squares') return null;
    return squaresNamedIn(this.field?.value ?? '').map((name) => squareNumber(name as SquareName));
  }

  mark(square: number): void {
    const marked = this.marked ?? [];
    const toggled = marked.includes(square) ? marked.filter((each) => each !== square) : [...marked, square];
    if (this.field) this.field.value = toggled.map((each) => SQUARE_NAMES[each]).join(' ');
    this.explorer.go({});
  }

  async open(id: string, isMilestone: boolean = true): Promise<void> {
    const lesson = LESSONS.find((each) => each.id === id) ?? LESSONS[0];
    const { fen, depth, view, square = null } = lesson;
    const chosen = this.explorer.place.design;
    const design = await this.designFor(lesson);
    const { moment, array } = lesson.opening(await this.runOf(lesson, design));
    if (chosen !== this.explorer.place.design) return;
    const lack = lesson.needsKillers ? 'no killers' : 'other machinery';
    this.aside = design === chosen ? '' : `(${chosen} has ${lack}, so this is ${design}.)`;
    const cycle = moment.isOver ? END : moment.cycle;
    const scene = {
      fen,
      depth,
      view,
      square,
      cycle,
      array: array && array !== moment.generator.focus ? array.id : null,
    };
    this.explorer.go({ ...homePlace(design), mode: 'lessons', lesson: lesson.id, ...scene }, isMilestone);
  }

  private get field(): HTMLInputElement | null {
    return document.querySelector('#answer');
  }

  private async designFor({ needsKillers }: Lesson): Promise<string> {
    const { library, place } = this.explorer;
    for (const design of [place.design, ...library.designs]) {
      const { circuit } = await library.machine(design);
      if (circuit.hasArbiters && (!needsKillers || circuit.hasKillers)) return design;
    }
    return place.design;
  }

  /** The lesson's own run, whatever the student has done to the page since. */
  private async runOf({ fen, depth }: Lesson, design: string = this.explorer.place.design): Promise<Run> {
    const { circuit } = await this.explorer.library.machine(design);
    return Run.finished(circuit, { position: parseFen(fen), depth, killers: true });
  }

  /** Null if the student has moved on in the meantime. */
  private async answer(): Promise<Answer | null> {
    const { lesson, asked } = this;
    const answer = await lesson.answer(await this.runOf(lesson));
    return asked === this.asked ? answer : null;
  }

  private async check(): Promise<void> {
    const { lesson } = this;
    const given = this.field?.value ?? '';
    const answer = await this.answer();
    if (answer === null) return;
    const hasPassed = isRight(given, answer);
    if (hasPassed) this.passed.add(lesson);
    this.tell(
      hasPassed ? 'right' : 'wrong',
      hasPassed ? '✓ Right. ' : '✗ Not yet. ',
      hasPassed ? lesson.moral : lesson.hint,
    );
    byId('reveal').hidden = hasPassed;
    this.explorer.go({});
  }

  private async reveal(): Promise<void> {
    const answer = await this.answer();
    if (answer !== null) this.tell('told', `The circuit says ${answerText(answer)}. `, this.lesson.moral);
  }

  private tell(kind: string, verdict: string, words: string): void {
    show('feedback', [el('strong', { class: kind }, verdict), words]);
  }

  private draw(page: PageState): void {
    const { lesson } = this;
    const titles = LESSONS.map(
      (each, index) => [each.id, `${index + 1}. ${each.title}${this.passed.has(each) ? ' ✓' : ''}`] as const,
    );
    show('lesson', options(titles));
    byId<HTMLSelectElement>('lesson').value = lesson.id;
    show('lesson-text', [lesson.text, ' ', lesson.notes?.[page.circuit.generator] ?? this.aside]);
    show('question', lesson.question);
    const asked = `${page.place.design} ${lesson.id}`;
    if (asked === this.asked) return;
    this.asked = asked;
    show('answer-field', el('span', { 'data-asked': asked }, answerField(lesson, page)));
    show('feedback', null);
    byId('reveal').hidden = true;
  }
}
