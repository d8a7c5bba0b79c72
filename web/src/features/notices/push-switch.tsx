import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { shareLocale } from '../../api/locale';
import { type Obstacle, PushError, pushObstacle, turnPushOn } from '../../api/push';
import { attention } from '../../lib/attention';
import { defineWords, useLanguage } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';

interface Props {
  readonly onDone: () => void;
  /** Other buttons for its row. */
  readonly children?: ComponentChildren;
}

/** The button that turns push on in this browser, or what stands in the way. */
export function PushSwitch({ onDone, children }: Props): JSX.Element {
  const words = useWords();
  const language = useLanguage();
  const { run, busy, error } = useAction();
  const [unanswered, setUnanswered] = useState(false);
  // The player may come back from the browser's settings with the permission changed.
  useStore(attention);
  const obstacle = pushObstacle();

  async function turnOn(): Promise<void> {
    const allowed = await turnPushOn();
    setUnanswered(!allowed);
    if (allowed) await shareLocale(language).finally(onDone);
  }
  return (
    <>
      {(obstacle ?? unanswered) && (
        <p role="status">{obstacle ? words.obstacles[obstacle] : words.unanswered}</p>
      )}
      {error instanceof PushError ? (
        <p class="problem" role="alert">
          {words.obstacles[error.obstacle]}
        </p>
      ) : (
        <ProblemNote error={error} codes={words.problems} />
      )}
      {(!obstacle || children) && (
        <div class="row">
          {!obstacle && (
            <button class="button primary" aria-busy={busy} onClick={() => run(turnOn)}>
              {words.turnOn}
            </button>
          )}
          {children}
        </div>
      )}
    </>
  );
}

const useWords = defineWords({
  en: {
    turnOn: 'Notify me here',
    unanswered: 'The browser has not given its permission. Press again, and choose “Allow”.',
    problems: {
      'invalid-request': 'The server may not send to this browser’s push service.',
      'quota-exceeded': 'You have as many devices as you may. Remove one on the account page.',
    },
    obstacles: {
      insecure:
        'Browsers allow notifications only on sites with HTTPS, and this one is on plain HTTP. Its host can change that.',
      notInstalled:
        'On an iPhone or iPad (iOS 16.4 or later), tap Share, then “Add to Home Screen”. Open Flotilla from its new icon, sign in, and turn notifications on there.',
      unsupported: 'This browser cannot get notifications. A private window usually cannot.',
      denied:
        'Notifications from this site are blocked. Allow them in the settings of the browser or the device.',
      noService:
        'The browser could not reach its push service. Check the connection, and that push is not switched off in its settings.',
    } satisfies Record<Obstacle, string>,
  },
  ru: {
    turnOn: 'Уведомлять здесь',
    unanswered: 'Браузер не дал разрешения. Нажмите ещё раз и выберите «Разрешить».',
    problems: {
      'invalid-request': 'Серверу нельзя обращаться к службе уведомлений этого браузера.',
      'quota-exceeded': 'У вас предельное число устройств. Уберите одно в настройках.',
    },
    obstacles: {
      insecure:
        'Браузеры разрешают уведомления только сайтам с HTTPS, а этот работает по простому HTTP. Исправить это может его владелец.',
      notInstalled:
        'На iPhone или iPad (iOS 16.4 и новее) нажмите «Поделиться», затем «На экран „Домой“». Откройте «Флотилию» с нового значка, войдите и включите уведомления там.',
      unsupported: 'Этот браузер не принимает уведомления. В приватном окне они обычно недоступны.',
      denied:
        'Уведомления с этого сайта запрещены. Разрешите их в настройках браузера или устройства.',
      noService:
        'Браузер не связался со своей службой уведомлений. Проверьте связь и не отключена ли она в его настройках.',
    },
  },
});
