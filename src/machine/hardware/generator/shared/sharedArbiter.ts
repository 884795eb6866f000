import { arbiter, Bool, defineModule, mux, type ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import { priorityNetwork } from '../../../../compiler/hdl/parts/priorityNetwork.ts';
import type { GeneratorParameters } from '../../../design/generatorSchema.ts';
import {
  furtherOrderings,
  greatestMerit,
  meritBits,
  type OrderingOptions,
} from '../../../moveOrder/orderings.ts';
import type { PriorityRule } from '../../../moveOrder/priorityRule.ts';
import { Kind, SquareSet } from '../../../signals/chess.ts';
import { decoder } from '../../../signals/geometry.ts';
import { preferencePorts, type PreferencePorts } from '../preferences.ts';
import {
  aggressorRanking,
  ARBITER_INPUTS,
  ARBITER_OUTPUTS,
  casesOf,
  hasFavourites,
  killerStandsApart,
  kindOfWinner,
  priorities,
  type Ranking,
  rankOn,
  rankShape,
  victimRanking,
  withoutKiller,
} from '../priorities.ts';

const inputs = { ...ARBITER_INPUTS, asking: SquareSet, forVictim: Bool };
const outputs = { ...ARBITER_OUTPUTS, kind: Kind };

/** Every priority that can reach the tree, with the merit of an empty square in its low bits. */
function classesOf(rankings: readonly Ranking[], killers: boolean, on: OrderingOptions): number[] {
  const classes = rankings
    .flatMap((ranking) => casesOf(ranking, killers))
    .flatMap(({ rank, kind }) =>
      Array.from(
        { length: kind === 'none' ? greatestMerit(on) + 1 : 1 },
        (_, merit) => (rank << meritBits(on)) + merit,
      ),
    );
  return [...new Set([...classes, ...(on.unordered ? [1] : [])])];
}

export function sharedArbiter(
  rule: PriorityRule,
  on: OrderingOptions,
  form: GeneratorParameters['arbiter'],
): ModuleDefinition<typeof inputs & PreferencePorts, typeof outputs> {
  const whole = [victimRanking(rule), aggressorRanking(rule)];
  const overrules = on.killers === true && furtherOrderings(on).length === 0 && killerStandsApart(rule);
  const killers = hasFavourites(on) && !overrules;
  const rankings = overrules ? whole.map(withoutKiller) : whole;
  const ranked = overrules ? { ...on, killers: false } : on;
  const Rank = rankShape(...rankings);
  return defineModule('shared_arbiter', {
    doc: 'Picks the victim or the aggressor with the highest priority, and says what stands there.',
    inputs: { ...inputs, ...preferencePorts(on) },
    outputs,
    body(m, io) {
      const killerSquare = killers ? decoder(m, 'killer', io.killer, io.hasKiller) : undefined;
      const asked = priorities(m, io, killerSquare, (square) =>
        mux(
          io.forVictim,
          rankOn(square, 'victim', rankings[0], Rank),
          rankOn(square, 'aggressor', rankings[1], Rank),
        ),
      );
      const { found, index, priority } =
        form === 'twoLevel'
          ? priorityNetwork(m, 'network', asked, classesOf(rankings, killers, on))
          : arbiter(m, 'best', asked);
      const [victim, aggressor] = rankings.map((ranking) =>
        kindOfWinner(io.board, { index, priority }, ranking, ranked),
      );
      const kind = mux(io.forVictim, victim, aggressor);
      io.found.set(found);
      io.square.set(index);
      io.kind.set(kind);
      if (!overrules) return;

      // Asking after one square takes a third of the logic of telling all 64 about the killer.
      const { killerKind } = m.name({ killerKind: io.board.at(io.killer).kind });
      const outranks = mux(
        io.forVictim,
        killerKind.is('none').and(victim.is('none')),
        killerKind.isNot('none'),
      );
      m.when(m.wire('killerWins', io.hasKiller.and(io.asking.bit(io.killer), outranks)), () => {
        io.square.set(io.killer);
        io.kind.set(killerKind);
      });
    },
  });
}
