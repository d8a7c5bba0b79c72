import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { api, type Schemas, unwrap } from '../../api/client';
import type { RulesetId } from '../../api/game';
import { navigate, playerHref, withQuery } from '../../lib/router';
import { ProblemNote } from '../../ui/problem-note';
import { useTerms } from '../../ui/terms';
import { useAction } from '../../ui/use-action';
import { useWords } from './words';

interface Props {
  readonly ruleset: RulesetId;
  readonly items: readonly Schemas['Rung'][];
  /** The reader's position. */
  readonly own: number | null | undefined;
  /** Whether to bring the reader's own row into sight. */
  readonly seek: boolean;
  readonly reload: () => void;
}

/** Each player above the reader has a button to challenge them, or the reason why not. */
export function Rungs({ ruleset, items, own, seek, reload }: Props): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const { run, busy, error } = useAction();
  const ownRow = useRef<HTMLTableRowElement>(null);

  useEffect(() => {
    if (seek) ownRow.current?.scrollIntoView({ block: 'nearest' });
  }, [seek, !own]);
  // The refreshed row gives the cause of a refusal.
  useEffect(() => void (error && reload()), [error]);

  async function challenge(opponent: string): Promise<void> {
    const request = { params: { path: { ruleset } }, body: { opponent } };
    const { id } = await unwrap(api.POST('/v1/ladders/{ruleset}/challenges', request));
    navigate(`/games/${id}`);
  }

  return (
    <>
      <ProblemNote error={error} codes={{ 'not-found': terms.noSuchPlayer }} />
      <table class="ranking rungs">
        <thead>
          <tr>
            <th>{words.position}</th>
            <th>{words.player}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {items.map(({ position, name, challengeable, obstacle }) => (
            <tr key={name} {...(position === own && { class: 'own', ref: ownRow })}>
              <td>{position}</td>
              <td>
                <a href={withQuery(playerHref(name), { ruleset })} title={name}>
                  {name}
                </a>
                {obstacle && obstacle !== 'not-on-ladder' && obstacle !== 'not-above' && (
                  <p class="small muted">{words.obstacles[obstacle]}</p>
                )}
              </td>
              <td>
                {position === own && <span class="badge gold">{words.you}</span>}
                {challengeable && (
                  <button
                    class="button"
                    aria-label={`${words.challenge} ${name}`}
                    aria-busy={busy}
                    onClick={() => run(() => challenge(name))}
                  >
                    {words.challenge}
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
