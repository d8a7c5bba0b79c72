import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { pushObstacle, turnPushOff, usePushWish } from '../../api/push';
import { defineWords } from '../../lib/i18n';
import './notices.css';
import { PushSwitch } from './push-switch';

/** Offers push to a player who has said neither yes nor no in this browser. */
export function PushOffer(): JSX.Element | null {
  const words = useWords();
  const wish = usePushWish();
  // Read once, so that a refusal in the browser's own dialog is explained.
  const [obstacle] = useState(pushObstacle);
  const [isOn, setOn] = useState(false);

  if (isOn) {
    return (
      <p class="card" role="status">
        {words.on} <a href="#/account">{words.settings}</a>
      </p>
    );
  }
  if (wish || (obstacle && obstacle !== 'notInstalled')) return null;
  return (
    <section class="card stack push-offer">
      <p>
        <b>{words.title}</b> {words.about}
      </p>
      <PushSwitch onDone={() => setOn(true)}>
        <button class="button" onClick={turnPushOff}>
          {words.decline}
        </button>
      </PushSwitch>
    </section>
  );
}

const useWords = defineWords({
  en: {
    title: 'Don’t miss your turn.',
    about: 'This device can tell you when to move.',
    decline: 'No, thanks',
    on: 'Notifications are on.',
    settings: 'Choose what to be told of',
  },
  ru: {
    title: 'Не пропустите свой ход.',
    about: 'Это устройство сообщит, когда пора ходить.',
    decline: 'Не нужно',
    on: 'Уведомления включены.',
    settings: 'Выбрать, о чём сообщать',
  },
});
