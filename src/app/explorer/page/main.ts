/** Starts the page. */
import { formatFen, parseFen, START_FEN } from '../../../machine/chess/fen.ts';
import { followAddress } from './address.ts';
import { byId, onClick, show } from './dom.ts';
import { Explorer } from './explorer.ts';
import { Library } from './library.ts';
import { mountBoard } from './panels/boardPanel.ts';
import { mountHeader } from './panels/header.ts';
import { LessonStrip } from './panels/lessonStrip.ts';
import { PlayStrip } from './panels/playStrip.ts';
import { PositionStrip } from './panels/positionStrip.ts';
import { mountTransport } from './panels/transport.ts';
import { mountViews } from './panels/viewPanel.ts';

function reportFault(cause: unknown): void {
  show('fault', `✗ The page has stopped working: ${String(cause)}`);
}

addEventListener('error', ({ message }) => reportFault(message));
addEventListener('unhandledrejection', ({ reason }) => reportFault(reason));

const explorer = new Explorer(new Library());
const strips = {
  position: new PositionStrip(explorer),
  lessons: new LessonStrip(explorer),
  play: new PlayStrip(explorer),
};

mountHeader(explorer, {
  explore() {
    const game = explorer.page?.game;
    explorer.go({ mode: 'explore', moves: '', ...(game && { fen: formatFen(game.position) }) }, true);
  },
  lessons: () => void strips.lessons.open(explorer.place.lesson),
  play: () => strips.play.begin(START_FEN),
});
onClick('play-from-here', () => strips.play.begin(explorer.place.fen, parseFen(explorer.place.fen).turn));
mountBoard(explorer, strips);
mountViews(explorer);
mountTransport(explorer);
explorer.onDraw(() => (byId('stage').ariaBusy = 'false'));

followAddress(explorer, ({ change, problems }) => {
  if (problems.length > 0) {
    explorer.go({ mode: 'explore' });
    strips.position.tell(problems.join(' '), true);
  } else if (change.lesson !== undefined && change.fen === undefined)
    void strips.lessons.open(change.lesson, false);
});
