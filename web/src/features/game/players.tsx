import type { JSX } from 'preact';
import type { Game } from '../../api/game';
import { formatDateTime, formatDuration, parseDuration, useLanguage } from '../../lib/i18n';
import { playerHref } from '../../lib/router';
import type { Ruleset } from '../../rulesets/kit/ruleset';
import { useTerms } from '../../ui/terms';
import { useNow } from '../../ui/use-now';
import { useWords } from './words';

/** The share of a decision's time that is left when the server sends its reminder. */
const LOW = 0.2;

interface Props {
  readonly game: Game;
  readonly names: readonly string[];
  readonly ruleset: Ruleset;
  readonly ticking: boolean;
}

export function Players({ game, names, ruleset, ticking }: Props): JSX.Element {
  const words = useWords();
  const players = game.you === 1 ? [...game.players].reverse() : game.players;
  return (
    <ul class="seats">
      {players.map(({ seat, name, bot, rating }) => (
        <li key={seat} class={game.toMove.includes(seat) ? 'card to-move' : 'card'}>
          <span class="seat-name">
            {name === null ? names[seat] : <a href={playerHref(name)}>{name}</a>}
            {seat === game.you && <span class="badge">{words.you}</span>}
            {bot && <span class="badge">{words.bot}</span>}
          </span>
          {game.status === 'active' && <Clock clock={game.clocks[seat]} ticking={ticking} />}
          {rating && <RatingChange {...rating} />}
          <ruleset.Strength game={game} seat={seat} />
        </li>
      ))}
    </ul>
  );
}

function Clock(props: { clock: Game['clocks'][number]; ticking: boolean }): JSX.Element | null {
  const { remaining, deadline, paused } = props.clock;
  const terms = useTerms();
  const language = useLanguage();
  const now = useNow();
  if (remaining === null) return null;

  const held = parseDuration(remaining);
  const running = props.ticking && deadline !== null;
  const left = running ? Math.min(held, Date.parse(deadline) - now) : held;
  return (
    <span
      role="timer"
      class={`clock ${running ? '' : 'muted'} ${left < held * LOW ? 'low' : ''}`}
      title={running ? formatDateTime(deadline, language) : undefined}
    >
      {formatDuration(left, language)}
      {paused && `, ${terms.onVacation}`}
    </span>
  );
}

function RatingChange({ before, after }: { before: number; after: number }): JSX.Element {
  const change = Math.round(after) - Math.round(before);
  return (
    <span class="clock" title={useWords().rating}>
      {Math.round(after)}{' '}
      <span class={change < 0 ? 'badge red' : 'badge green'}>
        {change < 0 ? '−' : '+'}
        {Math.abs(change)}
      </span>
    </span>
  );
}
