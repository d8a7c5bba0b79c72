import type { JSX } from 'preact';
import type { Game } from '../../api/game';
import { formatDate, formatDuration, useLanguage } from '../../lib/i18n';
import { withQuery } from '../../lib/router';
import { HouseRules } from '../../rulesets/house-rules';
import { findRuleset, useRulesetWords } from '../../rulesets/registry';
import { BackLink } from '../../ui/page-header';
import { ProblemNote } from '../../ui/problem-note';
import { useTerms } from '../../ui/terms';
import { TournamentLink } from '../tournaments';
import './game.css';
import { Match } from './match';
import { GameReview } from './review/game-review';
import { useGame } from './use-game';
import { Waiting } from './waiting';
import { useWords } from './words';

interface Props {
  readonly id: string;
  readonly invite?: string;
  readonly reviewing: boolean;
}

export function GamePage({ id, invite, reviewing }: Props): JSX.Element {
  const words = useWords();
  const { story, returnedAt, error, learn, reload } = useGame(id, invite);
  if (!story) return error ? <ProblemNote error={error} /> : <p class="muted">{words.loading}</p>;

  const { game, events } = story;
  const ruleset = findRuleset(game.ruleset);
  if (!ruleset) return <p class="problem">{words.unknownRuleset}</p>;

  return (
    <div class="game stack">
      <div>
        {reviewing && <BackLink href={`#/games/${id}`} label={words.backToGame} />}
        <Heading game={game} />
      </div>
      <ProblemNote error={error} />
      {game.annulled && <Annulment {...game.annulled} />}
      {reviewing ? (
        <GameReview {...{ game, events, ruleset }} />
      ) : game.status === 'waiting' ? (
        <Waiting {...{ game, ruleset, invite, learn }} />
      ) : (
        <Match {...{ game, events, ruleset, returnedAt, learn, reload }} />
      )}
    </div>
  );
}

function Annulment({ reason, at }: NonNullable<Game['annulled']>): JSX.Element {
  const language = useLanguage();
  return (
    <p class="card annulment" role="status">
      <b>{useTerms().annulled}</b> ({formatDate(at, language)}): <bdi>{reason}</bdi>
    </p>
  );
}

function Heading({ game }: { game: Game }): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const rulesetNames = useRulesetWords('name');
  const language = useLanguage();
  const control = game.timeControl;
  const times = terms.timeControl(control);
  return (
    <div class="game-heading row">
      <h1>{rulesetNames[game.ruleset]}</h1>
      <span class="muted small">
        {control.kind === 'fischer'
          ? words.fischer(times, formatDuration(control.max, language))
          : times}
      </span>
      {game.rated && <span class="badge">{terms.rated}</span>}
      {game.visibility === 'private' && <span class="badge">{terms.private}</span>}
      <HouseRules game={game} look="badge" />
      {game.tournamentId && <TournamentLink id={game.tournamentId} />}
      {game.ladder && (
        <a class="small" href={withQuery('#/ladder', { ruleset: game.ruleset })}>
          {terms.ladder}
        </a>
      )}
    </div>
  );
}
