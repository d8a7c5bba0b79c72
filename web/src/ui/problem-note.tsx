import type { JSX } from 'preact';
import { ApiError, type Schemas } from '../api/client';
import { defineWords } from '../lib/i18n';

type Code = Schemas['Problem']['code'];
type Wording = Readonly<Partial<Record<string, string>>>;

interface Props {
  readonly error: unknown;
  /** Words for each `rule` that a refused cell, fleet or move may name. */
  readonly rules?: Wording;
  /** Words for codes that mean something more exact here. */
  readonly codes?: Readonly<Partial<Record<Code, string>>>;
}

/** Says in the player's language what went wrong, or nothing if there is no error. */
export function ProblemNote({ error, rules, codes }: Props): JSX.Element | null {
  const words = useWords();
  if (!error) return null;

  const explain = ({ code, rule, errors, detail }: Schemas['Problem']): string => {
    const exact = (rule ? rules?.[rule] : undefined) ?? codes?.[code];
    if (exact) return exact;
    const fields = new Set(errors.map(({ pointer }) => pointer.split('/')[1]));
    const faults = [...fields].map((field) => words.fields[field] ?? words.badField(field));
    return faults.join(' ') || (words.codes[code] ?? detail);
  };
  return (
    <p class="problem" role="alert">
      {error instanceof ApiError ? explain(error.problem) : words.unexpected}
    </p>
  );
}

const useWords = defineWords<{
  unexpected: string;
  badField: (field: string) => string;
  codes: Record<Code, string>;
  fields: Wording;
}>({
  en: {
    unexpected: 'Something went wrong. Reload the page and try again.',
    badField: (field) => `The server did not accept the value of “${field}”.`,
    codes: {
      'invalid-request': 'The server did not accept this. Check what you entered.',
      unauthenticated: 'Sign in to do this.',
      forbidden: 'You may not do this: the game is not yours, or the other player has blocked you.',
      'not-found': 'There is no such game or player, or the game is private.',
      'wrong-status': 'It is too late or too early for that: the game has changed.',
      'stale-ply': 'The game has moved on. Look at the board and move again.',
      'wrong-phase': 'That move does not belong to this part of the game.',
      'not-your-turn': 'It is not your turn.',
      'name-taken': 'That name is taken. Choose another, or sign in.',
      'draw-not-allowed': 'A draw cannot be offered now.',
      'request-in-progress': 'The server is still working on this. Wait a moment.',
      'quota-exceeded': 'You have reached a limit. Finish or remove something first.',
      'cursor-expired': 'This list is out of date. Reload the page.',
      'too-large': 'That is too long to send.',
      'unsupported-media-type': 'The server could not read the request. Reload the page.',
      'bad-cell': 'There is no such cell.',
      'cell-already-known': 'You already know what is in that cell.',
      'illegal-fleet': 'That fleet breaks the rules.',
      'illegal-move': 'That move breaks the rules.',
      'idempotency-key-reused': 'The request was mixed up with an earlier one. Try again.',
      'rate-limited': 'Too many attempts. Wait a little and try again.',
      'internal-error': 'The server failed. Try again, and tell its host if it goes on.',
      unavailable: 'The server is not answering. Check your connection and try again.',
    },
    fields: {
      name: 'A name is 2 to 30 letters of one alphabet, digits, _ or -, and does not start with “bot-”.',
      password: 'A password is 8 to 200 characters.',
      current: 'Enter your current password.',
      label: 'A label is at most 100 characters.',
      opponent: 'Name another player as the opponent.',
      player: 'Name a player.',
      outcome: 'To filter by result, name a player.',
      timeControl: 'Times on the clock run from 1 second to 30 days.',
      since: 'The first date must be a real one, and not after the last.',
      until: 'The last date must be a real one.',
      text: 'A message is 1 to 1,000 characters.',
      invite: 'The invitation is not valid. Ask for the link again.',
    },
  },
  ru: {
    unexpected: 'Что-то пошло не так. Обновите страницу и попробуйте ещё раз.',
    badField: (field) => `Сервер не принял значение «${field}».`,
    codes: {
      'invalid-request': 'Сервер не принял запрос. Проверьте, что вы ввели.',
      unauthenticated: 'Для этого нужно войти.',
      forbidden: 'Это недоступно: партия не ваша или соперник вас заблокировал.',
      'not-found': 'Такой партии или игрока нет, либо партия закрытая.',
      'wrong-status': 'Сейчас это невозможно: состояние партии изменилось.',
      'stale-ply': 'Партия ушла вперёд. Посмотрите на доску и сделайте ход заново.',
      'wrong-phase': 'На этом этапе партии такой ход невозможен.',
      'not-your-turn': 'Сейчас не ваш ход.',
      'name-taken': 'Это имя занято. Выберите другое или войдите.',
      'draw-not-allowed': 'Сейчас нельзя предложить ничью.',
      'request-in-progress': 'Сервер ещё выполняет этот запрос. Подождите немного.',
      'quota-exceeded': 'Достигнут предел. Сначала завершите или удалите что-нибудь.',
      'cursor-expired': 'Список устарел. Обновите страницу.',
      'too-large': 'Слишком длинный запрос.',
      'unsupported-media-type': 'Сервер не смог прочитать запрос. Обновите страницу.',
      'bad-cell': 'Такой клетки нет.',
      'cell-already-known': 'Вы уже знаете, что в этой клетке.',
      'illegal-fleet': 'Такая расстановка нарушает правила.',
      'illegal-move': 'Такой ход нарушает правила.',
      'idempotency-key-reused': 'Запрос перепутался с прежним. Попробуйте ещё раз.',
      'rate-limited': 'Слишком много попыток. Подождите немного и повторите.',
      'internal-error': 'Сбой сервера. Повторите, а если не поможет, сообщите его владельцу.',
      unavailable: 'Сервер не отвечает. Проверьте связь и попробуйте ещё раз.',
    },
    fields: {
      name: 'Имя — от 2 до 30 букв одного алфавита, цифр, _ или -, и не начинается с «bot-».',
      password: 'Пароль — от 8 до 200 символов.',
      current: 'Введите нынешний пароль.',
      label: 'Название — не длиннее 100 символов.',
      opponent: 'Соперником должен быть другой игрок.',
      player: 'Укажите игрока.',
      outcome: 'Чтобы искать по результату, укажите игрока.',
      timeControl: 'Время на часах — от 1 секунды до 30 дней.',
      since: 'Начальная дата должна быть настоящей и не позже конечной.',
      until: 'Конечная дата должна быть настоящей.',
      text: 'Сообщение — от 1 до 1000 символов.',
      invite: 'Приглашение недействительно. Попросите ссылку ещё раз.',
    },
  },
});
