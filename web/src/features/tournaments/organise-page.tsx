import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { api, unwrap } from '../../api/client';
import { defineWords, parseDuration } from '../../lib/i18n';
import { navigate, useRoute } from '../../lib/router';
import { askedRuleset } from '../../rulesets/registry';
import { Choice, Field, Form, Tick } from '../../ui/form';
import { PageHeader } from '../../ui/page-header';
import { ProblemNote } from '../../ui/problem-note';
import { useTerms } from '../../ui/terms';
import { useAction } from '../../ui/use-action';
import {
  ClockFields,
  type RulesChoice,
  RulesFields,
  termsOf,
  timeControlOf,
  USUAL_CLOCK,
} from '../new-game';
import type { Format } from './tournament';
import { useTournamentWords } from './words';

const MOST_PLAYERS: Record<Format, number> = { 'round-robin': 20, swiss: 1000, knockout: 256 };
const FORMATS = Object.keys(MOST_PLAYERS) as Format[];

export function OrganisePage(): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const { formats, formatHints } = useTournamentWords();
  const { query } = useRoute();
  const [rules, setRules] = useState<RulesChoice>({ ruleset: askedRuleset(query), houseRules: [] });
  const [format, setFormat] = useState<Format>('round-robin');
  const [clock, setClock] = useState(USUAL_CLOCK);
  const [twoGames, setTwoGames] = useState(false);
  const [isPrivate, setPrivate] = useState(false);
  const [wantsRated, setWantsRated] = useState(false);
  const { run, busy, error } = useAction();

  const time = parseDuration(clock.kind === 'fischer' ? clock.initial : clock.limit);
  const mayBeRated = !isPrivate && rules.houseRules.length === 0 && time >= parseDuration('P1D');

  async function create(field: (name: string) => string): Promise<void> {
    const body = {
      ...termsOf(rules),
      name: field('name'),
      description: field('description').trim() || undefined,
      format,
      rounds: Number(field('rounds')) || undefined,
      maxPlayers: Number(field('maxPlayers')) || undefined,
      gamesPerPairing: twoGames ? 2 : 1,
      startsAt: field('startsAt') ? new Date(field('startsAt')).toISOString() : undefined,
      timeControl: timeControlOf(clock),
      visibility: isPrivate ? 'private' : 'public',
      rated: wantsRated && mayBeRated,
    } as const;
    const { id } = await unwrap(api.POST('/v1/tournaments', { body }));
    navigate(`/tournaments/${id}`, { replace: true });
  }

  return (
    <Form class="page medium" onSubmit={(field) => run(() => create(field))}>
      <PageHeader title={words.title} back={{ href: '#/tournaments', label: terms.tournaments }} />
      <Field label={words.name}>
        <input name="name" required maxLength={80} autocomplete="off" />
      </Field>
      <Field label={words.description}>
        <textarea name="description" rows={3} maxLength={2000} />
      </Field>
      <RulesFields rules={rules} onChange={setRules} />
      <div class="stack">
        <Choice
          label={words.format}
          value={format}
          options={FORMATS.map((one) => [one, formats[one]])}
          onChange={setFormat}
        />
        <p class="small muted">{formatHints[format]}</p>
        <div class="fields">
          <Field label={words.maxPlayers} hint={words.maxPlayersHint(MOST_PLAYERS[format])}>
            <input name="maxPlayers" type="number" min={2} max={MOST_PLAYERS[format]} />
          </Field>
          {format === 'swiss' && (
            <Field label={words.rounds} hint={words.roundsHint}>
              <input name="rounds" type="number" min={1} max={30} />
            </Field>
          )}
        </div>
        <Tick label={words.twoGames} checked={twoGames} onChange={setTwoGames} />
      </div>
      <Field label={words.startsAt} hint={words.startsAtHint}>
        <input name="startsAt" type="datetime-local" max="9999-01-01T00:00" />
      </Field>
      <ClockFields clock={clock} onChange={setClock} required />
      <div>
        <Tick label={words.private} checked={isPrivate} onChange={setPrivate} />
        <Tick
          label={words.rated}
          checked={wantsRated && mayBeRated}
          disabled={!mayBeRated}
          onChange={setWantsRated}
        />
        {!mayBeRated && <p class="small muted">{words.notRated}</p>}
      </div>
      <ProblemNote
        error={error}
        codes={{ 'quota-exceeded': words.tooMany }}
        fields={{ ...words.faults, rated: words.notRated }}
      />
      <button class="button primary" aria-busy={busy}>
        {words.submit}
      </button>
    </Form>
  );
}

const useWords = defineWords({
  en: {
    title: 'Organise a tournament',
    name: 'Name',
    description: 'Description (optional)',
    format: 'Format',
    maxPlayers: 'Most players',
    maxPlayersHint: (most: number) => `From 2 to ${most}. Left empty, it is ${most}.`,
    rounds: 'Rounds',
    roundsHint: 'Left empty, enough to find a winner.',
    twoGames: 'Two games with each opponent',
    startsAt: 'Start (optional)',
    startsAtHint: 'In your own time zone. It also starts when it is full, or when you say so.',
    private: 'Private: entry by link',
    rated: 'Rated',
    notRated: 'A rated tournament is public, and has a day or more on the clock and no house rule.',
    submit: 'Create the tournament',
    tooMany: 'You have as many open tournaments as you may. Start or cancel one first.',
    faults: {
      name: 'A name is 1 to 80 characters.',
      description: 'A description is at most 2,000 characters of plain text.',
      startsAt: 'The start must be in the future.',
    },
  },
  ru: {
    title: 'Новый турнир',
    name: 'Название',
    description: 'Описание (необязательно)',
    format: 'Система',
    maxPlayers: 'Число мест',
    maxPlayersHint: (most) => `От 2 до ${most}. Если не указать — ${most}.`,
    rounds: 'Число туров',
    roundsHint: 'Если не указать — сколько нужно, чтобы выявить победителя.',
    twoGames: 'По две партии с каждым соперником',
    startsAt: 'Начало (необязательно)',
    startsAtHint:
      'По вашему времени. Турнир начнётся и тогда, когда займут все места или вы дадите старт.',
    private: 'Закрытый: запись по ссылке',
    rated: 'На рейтинг',
    notRated:
      'Турнир на рейтинг открыт для всех, идёт без особых правил, и на часах в нём не меньше суток.',
    submit: 'Создать турнир',
    tooMany: 'У вас предельное число неначатых турниров. Сначала начните или отмените один.',
    faults: {
      name: 'Название — от 1 до 80 символов.',
      description: 'Описание — обычный текст не длиннее 2000 символов.',
      startsAt: 'Время начала должно быть в будущем.',
    },
  },
});
