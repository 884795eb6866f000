/** Starts the page. */
import { formatFen, parseFen } from '../../../machine/chess/fen.ts';
import { followAddress } from './address.ts';
import { completed, unknownNames } from './arrival.ts';
import { notify, onClick, show } from './dom.ts';
import { Explorer } from './explorer.ts';
import { Library } from './library.ts';
import { Memory } from './memory.ts';
import { mountBoard } from './panels/boardPanel.ts';
import { mountHeader } from './panels/header.ts';
import { LessonStrip } from './panels/lessonStrip.ts';
import { PlayStrip } from './panels/playStrip.ts';
import { PositionStrip } from './panels/positionStrip.ts';
import { SetupPanel } from './panels/setupPanel.ts';
import { mountTransport } from './panels/transport.ts';
import { mountViews } from './panels/viewPanel.ts';
import { homePlace, type Place } from './place.ts';
import { WorkshopPanel } from './workshop/workshopPanel.ts';

function reportFault(cause: unknown): void {
  show('fault', `✗ The page has stopped working: ${String(cause)}`);
}

addEventListener('error', ({ message }) => reportFault(message));
addEventListener('unhandledrejection', ({ reason }) => reportFault(reason));

const [explorer, memory] = [new Explorer(new Library()), new Memory()];
const position = new PositionStrip(explorer);
const strips = {
  position,
  setup: new SetupPanel(explorer, position),
  lessons: new LessonStrip(explorer, memory),
  play: new PlayStrip(explorer, memory),
};
const workshop = new WorkshopPanel(explorer, memory);

/** Out of a game, the board keeps the position that the game had reached. */
function leaveFor(mode: Place['mode']): void {
  const { game } = explorer;
  explorer.go({ mode, moves: '', ...(game && { fen: formatFen(game.position), cycle: 0 }) }, true);
}

const enter = {
  explore: () => leaveFor('explore'),
  lessons: () => void strips.lessons.open(explorer.place.lesson),
  play: () => strips.play.resume(),
  workshop: () => leaveFor('workshop'),
};
mountHeader(explorer, enter, (design) => {
  explorer.go({ design, cycle: 0, array: null }, true);
  if (explorer.place.mode === 'lessons') void strips.lessons.reopen();
});
onClick('play-from-here', () => strips.play.begin(explorer.place.fen, parseFen(explorer.place.fen).turn));
onClick('back-to-game', enter.play);
onClick('on-to-workshop', enter.workshop);
onClick('on-to-play', enter.play);
onClick('notice', () => notify(null));
mountBoard(explorer, strips);
mountViews(explorer);
mountTransport(explorer);
explorer.onGo((_, isMilestone) => isMilestone && notify(null));
addEventListener('storage', () => workshop.refresh());

/** A link whose names have yet to be held against its design. */
let unchecked: { readonly change: Partial<Place>; readonly problems: readonly string[] } | null = null;
explorer.onDraw((page) => {
  if (unchecked) notify([...unchecked.problems, ...unknownNames(unchecked.change, page)].join(' '));
  unchecked = null;
});
followAddress(explorer, (reading) => {
  const { change } = (unchecked = completed(reading, memory.game));
  explorer.go({ ...homePlace(explorer.library.designs[0]), ...change });
  if (change.mode === 'lessons' && change.fen === undefined)
    void strips.lessons.open(explorer.place.lesson, false);
});
