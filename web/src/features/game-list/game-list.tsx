import type { ComponentChildren, JSX } from 'preact';
import { clockToWatch, type Game, isMyTurn } from '../../api/game';
import { isSameName } from '../../api/names';
import {
  defineWords,
  formatDate,
  formatDateTime,
  formatDeadline,
  useLanguage,
} from '../../lib/i18n';
import { RulesetIcon } from '../../rulesets/art';
import { HouseRules } from '../../rulesets/house-rules';
import { useReasons, useRulesetWords } from '../../rulesets/registry';
import { useTerms } from '../../ui/terms';
import { useNow } from '../../ui/use-now';
import './game-list.css';

type Seated = Game['players'][number];

const NO_BREAK = '\u00a0';
const URGENT_MS = 6 * 3_600_000;

interface Props {
  readonly games: readonly Game[];
  /** The name of the player from whose side games are told: the reader by default, or nobody. */
  readonly side?: string | null;
  /** Buttons to show in place of a game's status. */
  readonly actions?: (game: Game) => ComponentChildren;
}

export function GameList({ games, side, actions }: Props): JSX.Element {
  return (
    <ul class="game-list">
      {games.map((game) => {
        const own = game.players.find(({ name, seat }) =>
          side === undefined ? seat === game.you : isSameName(name, side),
        );
        return (
          <li key={game.id} class={isMyTurn(game) ? 'due' : undefined}>
            <RulesetIcon ruleset={game.ruleset} />
            <Summary game={game} own={own} />
            <div class={actions ? 'game-list-actions' : 'game-list-status'}>
              {actions ? actions(game) : <Status game={game} own={own} />}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

interface RowProps {
  readonly game: Game;
  readonly own: Seated | undefined;
}

function Summary({ game, own }: RowProps): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const rulesetNames = useRulesetWords('name');
  const language = useLanguage();
  const names = game.players
    .filter((player) => player !== own)
    .map(({ name }) => name ?? terms.deletedPlayer);
  if (game.players.length === 1 && game.challenged && (own || game.status !== 'waiting')) {
    names.push(game.challenged);
  }
  const facts = [
    rulesetNames[game.ruleset] ?? game.ruleset,
    game.finishedAt ? formatDate(game.finishedAt, language) : terms.timeControl(game.timeControl),
    game.rated && terms.rated,
    game.visibility === 'private' && terms.private,
  ].flatMap((fact) => (fact ? fact.replaceAll(' ', NO_BREAK) : []));
  const offersDraw = game.you !== null && game.drawOffer !== null && game.drawOffer !== game.you;
  return (
    <div class="game-list-summary">
      <a href={`#/games/${game.id}`}>
        {names.join(' – ') || (game.visibility === 'private' ? words.byLink : words.open)}
      </a>{' '}
      {game.rematchOf && game.status === 'waiting' && <span class="badge">{words.rematch}</span>}
      {offersDraw && <span class="badge">{words.offersDraw}</span>}
      <p class="small muted">{facts.join(`${NO_BREAK}· `)}</p>
      <HouseRules game={game} look="badge" />
    </div>
  );
}

function Status({ game, own }: RowProps): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const reasons = useReasons();
  if (game.status === 'active') return <Turn game={game} />;
  if (!game.result) {
    return <span class="muted small">{game.finishedAt ? words.aborted : words.waiting}</span>;
  }
  const { winner, reason } = game.result;
  const change = own?.rating && Math.round(own.rating.after) - Math.round(own.rating.before);
  const signed = change ? ` ${change > 0 ? '+' : '−'}${Math.abs(change)}` : '';
  const [colour, verdict] =
    winner === null
      ? ['', terms.draw]
      : !own
        ? ['', winner === 0 ? '1 : 0' : '0 : 1']
        : winner === own.seat
          ? ['green', words.won]
          : ['red', words.lost];
  return (
    <>
      <span class={`badge ${colour}`}>{verdict + signed}</span>
      <span class="small muted">{reasons[reason]}</span>
    </>
  );
}

function Turn({ game }: { readonly game: Game }): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const language = useLanguage();
  const now = useNow();
  if (game.you === null) return <span class="badge">{words.active}</span>;

  const isDue = isMyTurn(game);
  const { deadline, paused } = clockToWatch(game);
  const urgent = isDue && deadline && Date.parse(deadline) - now < URGENT_MS;
  return (
    <>
      {isDue ? (
        <span class="badge gold">{terms.yourTurn}</span>
      ) : (
        <span class="small">{words.theirTurn}</span>
      )}
      {paused && <span class="small muted">{terms.onVacation}</span>}
      {deadline && !paused && (
        <time
          class={`small ${urgent ? 'urgent' : 'muted'}`}
          dateTime={deadline}
          title={formatDateTime(deadline, language)}
        >
          {formatDeadline(deadline, language, now)}
        </time>
      )}
    </>
  );
}

const useWords = defineWords({
  en: {
    byLink: 'Invitation by link',
    open: 'Open to anyone',
    rematch: 'Rematch',
    offersDraw: 'Offers a draw',
    aborted: 'Aborted',
    waiting: 'Not started',
    active: 'In play',
    won: 'Won',
    lost: 'Lost',
    theirTurn: 'Their turn',
  },
  ru: {
    byLink: 'Приглашение по ссылке',
    open: 'Открыта для всех',
    rematch: 'Реванш',
    offersDraw: 'Предлагает ничью',
    aborted: 'Отменена',
    waiting: 'Не начата',
    active: 'Идёт',
    won: 'Победа',
    lost: 'Поражение',
    theirTurn: 'Ход соперника',
  },
});
