import type { JSX } from 'preact';
import { defineWords } from '../lib/i18n';
import { playerHref } from '../lib/router';

interface Props {
  /** `null` for an app that is part of the server. */
  readonly owner: string | null;
  readonly website: string | null;
}

/** Who is behind an app. */
export function AppOrigin({ owner, website }: Props): JSX.Element {
  const words = useWords();
  if (owner === null) return <p>{words.builtIn}</p>;
  return (
    <p>
      {words.by} <a href={playerHref(owner)}>{owner}</a>
      {website && (
        <>
          {' · '}
          <a href={website} target="_blank" rel="noreferrer nofollow">
            {new URL(website).host}
          </a>
        </>
      )}
    </p>
  );
}

const useWords = defineWords({
  en: { by: 'Registered by', builtIn: 'Part of this server' },
  ru: { by: 'Владелец:', builtIn: 'Часть этого сервера' },
});
