import type { JSX } from 'preact';
import { api, type Schemas, unwrap } from '../../api/client';
import type { RulesetId } from '../../api/game';
import { useSession } from '../../api/session';
import { defineWords } from '../../lib/i18n';
import { withQuery } from '../../lib/router';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';
import { useLoad } from '../../ui/use-load';
import { loadBlocked } from '../account';

interface Props {
  readonly player: Schemas['Player'];
  readonly name: string;
  readonly ruleset: RulesetId;
}

/** What the reader can do about another player: challenge them, or block and unblock them. */
export function PlayerActions({ player, name, ruleset }: Props): JSX.Element {
  const words = useWords();
  const mayBlock = useSession().player !== null && !player.bot;
  const blocks = useLoad(async () => (mayBlock ? loadBlocked() : null), [mayBlock]);
  const isBlocked = blocks.data?.some(({ id }) => id === player.id);
  const { run, busy, error } = useAction();

  async function toggle(): Promise<void> {
    const params = { path: { name } };
    await unwrap(
      isBlocked
        ? api.DELETE('/v1/me/blocks/{name}', { params })
        : api.PUT('/v1/me/blocks/{name}', { params }),
    ).finally(blocks.reload);
  }

  return (
    <div class="row">
      {!isBlocked && (
        <a class="button primary" href={withQuery('#/new', { opponent: name, ruleset })}>
          {words.challenge}
        </a>
      )}
      <span class="small muted" role="status">
        {isBlocked && words.blocked}
      </span>
      {blocks.data && (
        <button class="button" aria-busy={busy} onClick={() => run(toggle)}>
          {isBlocked ? words.unblock : words.block}
        </button>
      )}
      <ProblemNote error={error ?? blocks.error} />
    </div>
  );
}

const useWords = defineWords({
  en: {
    challenge: 'Challenge',
    block: 'Block',
    unblock: 'Unblock',
    blocked: 'You have blocked this player.',
  },
  ru: {
    challenge: 'Бросить вызов',
    block: 'Заблокировать',
    unblock: 'Разблокировать',
    blocked: 'Игрок в чёрном списке.',
  },
});
