import type { JSX } from 'preact';
import { api, unwrap } from '../../api/client';
import type { Game } from '../../api/game';
import { useLanguage } from '../../lib/i18n';
import { saveFile } from '../../lib/save-file';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';
import { useWords } from './words';

/** A link carries no token, so a private game's transcript is fetched and saved instead. */
export function Transcripts({ game }: { game: Game }): JSX.Element {
  const words = useWords();
  const lang = useLanguage();
  const { run, error } = useAction();
  const { id } = game;

  function download(event: Event): void {
    event.preventDefault();
    run(async () => {
      const params = { path: { id }, query: { lang } };
      const text = await unwrap(api.GET('/v1/games/{id}/transcript', { params, parseAs: 'blob' }));
      saveFile(text, `${game.ruleset}-${id}.txt`);
    });
  }

  const isPublic = game.visibility === 'public';
  return (
    <div class="row small">
      <a
        href={`v1/games/${id}/transcript?lang=${lang}`}
        target="_blank"
        onClick={isPublic ? undefined : download}
      >
        {words.transcript}
      </a>
      {isPublic && (
        <a href={`v1/games/${id}/board.svg?lang=${lang}&at=${game.version}`} target="_blank">
          {words.picture}
        </a>
      )}
      <ProblemNote error={error} />
    </div>
  );
}
