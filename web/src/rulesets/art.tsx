import type { JSX } from 'preact';
import type { RulesetId } from '../api/game';
import './art.css';
import { findRuleset, RULESETS } from './registry';

interface Props {
  readonly ruleset: RulesetId;
}

/** A list may hold a game of a ruleset that this client does not know. It gets bare water. */
export function RulesetIcon({ ruleset }: Props): JSX.Element {
  const Icon = findRuleset(ruleset)?.Icon;
  return (
    <svg class="art icon" viewBox="0 0 40 40" aria-hidden="true">
      <rect class="art-water" width="40" height="40" />
      {Icon && <Icon />}
    </svg>
  );
}

/** A game in progress, as a wide picture. */
export function RulesetBanner({ ruleset }: Props): JSX.Element {
  const { Banner } = RULESETS[ruleset];
  return (
    <svg class="art banner" viewBox="0 0 280 100" aria-hidden="true">
      <rect class="art-water" width="280" height="100" />
      <Banner />
    </svg>
  );
}
