/** The circuit's moves or tree so far, beside what the reference makes of the same request. */
import type { UciMove } from '../../../../machine/chess/position.ts';
import { isInCheck, legalMoves } from '../../../../machine/chess/rules.ts';
import { uciToSan } from '../../../../machine/chess/san.ts';
import type { SearchResult } from '../../../../machine/protocol/jobs.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { counted } from '../../../../platform/wording/numbers.ts';
import { svgOf } from '../../figures/drawing.ts';
import { openedNode, searchTreeFigure } from '../../figures/searchTree.ts';
import type { Run } from '../../run/run.ts';
import { scoreText } from '../../words.ts';
import type { PageState } from '../explorer.ts';

function card(id: string, title: string, ...content: Content[]): Content {
  return el('section', { class: 'card', id }, el('h2', {}, title), content);
}

function verdictLine({ verdict }: PageState): Content {
  if (verdict === null) return el('p', { id: 'verdict' }, 'It answers when the circuit has.');
  const { agrees, text } = verdict;
  return el('p', { id: 'verdict', class: agrees ? 'right' : 'wrong' }, agrees ? '✓ ' : '✗ ', text);
}

function resultLine(
  { request }: Run,
  { bestMove, score, nodes }: Pick<SearchResult, 'bestMove' | 'score' | 'nodes'>,
): Content {
  const ending =
    legalMoves(request.position).length > 0
      ? 'no move'
      : isInCheck(request.position)
        ? 'checkmate'
        : 'stalemate';
  const move = bestMove === null ? ending : uciToSan(request.position, bestMove);
  return el('p', {}, el('strong', {}, `${move} ${scoreText(score)}`), ` in ${counted(nodes, 'node')}`);
}

function searchCards(page: PageState): Content {
  const { run, reference } = page;
  const { outcome, record } = run;
  const stopped = outcome?.status === 'nodeLimit' ? 'Stopped at the node limit, after ' : '';
  const circuit = outcome
    ? [
        resultLine(run, outcome),
        el(
          'p',
          {},
          `${stopped}${counted(outcome.cycles, 'cycle')}, ${(outcome.cycles / outcome.nodes).toFixed(1)} a node`,
        ),
      ]
    : [
        el('p', {}, `Searching: ${counted(record.entered.length, 'node')}`),
        el('p', {}, 'You can step meanwhile.'),
      ];
  const answer = reference?.search ? resultLine(run, reference.search) : el('p', {}, '…');
  return el(
    'div',
    { class: 'cards brief' },
    card('circuit-result', 'Circuit', circuit),
    card('reference-result', 'Reference', answer, verdictLine(page)),
  );
}

const sanOf = new WeakMap<Run, Map<UciMove, string>>();

function nameOf(run: Run, move: UciMove): string {
  const names = sanOf.get(run) ?? new Map<UciMove, string>();
  const name = names.get(move) ?? uciToSan(run.request.position, move);
  sanOf.set(run, names.set(move, name));
  return name;
}

function moveCards(page: PageState): Content {
  const { run, reference, scene } = page;
  const { cycle, node: current } = scene.moment;
  const made = run.record.made.filter(({ madeAt }) => madeAt <= cycle);
  const tried = made.map((node) => {
    const isDecided = node.leftAt <= cycle;
    const state = !isDecided ? 'trying' : node.isIllegal ? 'illegal' : 'listed';
    const name = nameOf(run, node.move ?? '');
    const attributes = {
      class: state,
      'data-move': node.move,
      'data-go': `cycle=${node.madeAt}`,
      'aria-current': node === current && 'true',
    };
    return el(
      'li',
      {},
      el(
        'button',
        attributes,
        { trying: `${name} ?`, illegal: [el('s', {}, name), ' illegal'], listed: name }[state],
      ),
    );
  });
  const expected = (reference?.moves ?? []).map((move) =>
    el('li', {}, el('span', { 'data-move': move }, nameOf(run, move))),
  );
  const hint = el(
    'p',
    { class: 'hint' },
    'Step on, and each move appears here as it is made. For a tree, choose a search at the top.',
  );
  return el(
    'div',
    { class: 'cards' },
    card(
      'circuit-result',
      "The circuit's moves so far",
      tried.length === 0 ? hint : el('ol', { class: 'moves' }, tried),
    ),
    card(
      'reference-result',
      "The reference's legal moves",
      el('ol', { class: 'moves' }, expected),
      verdictLine(page),
    ),
  );
}

export function searchView(page: PageState): Content {
  if (page.run.request.depth === null) return moveCards(page);
  const opened = openedNode(page.scene);
  const cycle = opened && Math.min(opened.enteredAt, opened.leftAt, page.run.lastCycle);
  return [
    searchCards(page),
    el('div', { class: 'figure' }, svgOf(searchTreeFigure(page.scene))),
    el(
      'p',
      { class: 'hint tree-foot' },
      opened
        ? el('button', { 'data-go': `cycle=${cycle}&node=` }, 'Go to the cycle of the open node')
        : 'Click a node to open it.',
    ),
  ];
}
