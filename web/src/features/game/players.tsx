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
  /** The position on the board. The clocks are the live game's even during a replay. */
  readonly shown: Game;
  readonly names: readonly string[];
  readonly ruleset: Ruleset;
}

export function Players({ game, shown, names, ruleset }: Props): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const players = game.you === 1 ? [...game.players].reverse() : game.players;
  return (
    <ul class="seats">
      {players.map(({ seat, name, bot, automated, rating }) => (
        <li key={seat} class={game.toMove.includes(seat) ? 'card to-move' : 'card'}>
          <span class="seat-name">
            {name === null ? (
              <span>{names[seat]}</span>
            ) : (
              <a href={playerHref(name)} title={name}>
                {name}
              </a>
            )}
            {seat === game.you && <span class="badge">{words.you}</span>}
            {bot && <span class="badge">{words.bot}</span>}
            {automated && !bot && seat !== game.you && (
              <span class="badge" title={terms.automated}>
                {words.automated}
              </span>
            )}
          </span>
          {(game.rated || game.timeControl.kind !== 'none') && (
            <span class="seat-figure">
              {game.status === 'active' && <Clock {...game.clocks[seat]} />}
              {rating && !game.annulled && <RatingChange {...rating} />}
            </span>
          )}
          <ruleset.Strength game={shown} seat={seat} />
        </li>
      ))}
    </ul>
  );
}

function Clock({ remaining, deadline, paused }: Game['clocks'][number]): JSX.Element | null {
  const terms = useTerms();
  const language = useLanguage();
  const now = useNow();
  if (remaining === null) return null;

  const held = parseDuration(remaining);
  const running = deadline !== null;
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
