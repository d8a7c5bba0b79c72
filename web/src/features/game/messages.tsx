import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api, type Schemas, unwrap } from '../../api/client';
import { useFeed } from '../../api/feed';
import type { Game } from '../../api/game';
import { collect, LARGEST_PAGE } from '../../api/paging';
import { formatDateTime, useLanguage } from '../../lib/i18n';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';
import { useLoad } from '../../ui/use-load';
import { useBlock } from '../account';
import { ReportAndBlock } from '../reporting';
import { useUnread } from './use-unread';
import { useWords } from './words';

const readMessages = (id: string): Promise<Schemas['Message'][]> =>
  collect((cursor) => {
    const params = { path: { id }, query: { cursor, limit: LARGEST_PAGE } };
    return unwrap(api.GET('/v1/games/{id}/messages', { params }));
  });

export function Messages({ game, names }: { game: Game; names: readonly string[] }): JSX.Element {
  const words = useWords();
  const language = useLanguage();
  const { id } = game;
  const { data: messages = [], error, reload } = useLoad(() => readMessages(id), [id]);
  const sending = useAction();
  const [text, setText] = useState('');
  const list = useRef<HTMLDivElement>(null);
  const unread = useUnread(game, messages.at(-1), list);
  const opponent = game.players.find(({ seat }) => seat !== game.you)?.name;
  const deserted = !opponent;

  useFeed((item) => {
    if (!item || (item.type === 'message' && item.gameId === id)) reload();
  });
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [messages.length]);

  function send(event: Event): void {
    event.preventDefault();
    if (text.trim() === '') return;
    sending.run(async () => {
      await unwrap(
        api.POST('/v1/games/{id}/messages', { params: { path: { id } }, body: { text } }),
      );
      // The player may have gone on typing.
      setText((typed) => (typed.startsWith(text) ? typed.slice(text.length) : typed));
      reload();
    });
  }

  return (
    <section class="card stack messages-card" aria-label={words.messages}>
      {unread && (
        <button class="button primary unread small" onClick={() => list.current?.focus()}>
          {words.newMessage}
        </button>
      )}
      <div class="messages small" role="log" tabIndex={0} ref={list}>
        {messages.length === 0 && !deserted && <p class="muted">{words.noMessages}</p>}
        {messages.map((message) => (
          <p
            key={message.id}
            class={message.seat === game.you ? 'message mine' : 'message'}
            title={formatDateTime(message.at, language)}
          >
            <span class="visually-hidden">{names[message.seat]}: </span>
            <bdi>{message.text}</bdi>
          </p>
        ))}
      </div>
      {deserted ? (
        <p class="muted small">{words.deserted}</p>
      ) : (
        <form class="field-row" onSubmit={send}>
          <input
            aria-label={words.message}
            placeholder={words.message}
            maxLength={1000}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button class="button">{words.send}</button>
        </form>
      )}
      <ProblemNote error={sending.error ?? error} codes={{ 'wrong-status': words.deserted }} />
      {opponent && <Safeguards name={opponent} gameId={id} />}
    </section>
  );
}

function Safeguards(props: { readonly name: string; readonly gameId: string }): JSX.Element {
  return <ReportAndBlock {...props} block={useBlock(props.name)} />;
}
