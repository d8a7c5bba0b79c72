import type { JSX } from 'preact';
import { RulesetIcon } from '../../rulesets/art';
import { Badges, Facts } from './summary';
import type { Tournament } from './tournament';
import './tournaments.css';

export function TournamentList({ items }: { readonly items: readonly Tournament[] }): JSX.Element {
  return (
    <ul class="card tournament-list">
      {items.map((tournament) => (
        <li key={tournament.id}>
          <RulesetIcon ruleset={tournament.ruleset} />
          <div>
            <a href={`#/tournaments/${tournament.id}`}>
              <bdi>{tournament.name}</bdi>
            </a>
            <Facts tournament={tournament} />
            <Badges tournament={tournament} />
          </div>
        </li>
      ))}
    </ul>
  );
}
