import type { Letter } from '../../platform/mail/layout';
import type { Language, Phrase } from '../../rulesets/kit/drawing/words';

type AccountLetter = (name: string, url: string, language: Language) => Omit<Letter, 'language'>;

/** A mail about an account: what has happened, a link, and what to do if it comes as a surprise. */
export const accountLetter =
  (
    words: Phrase<{
      subject: string;
      what: (name: string) => string;
      label: string;
      otherwise: string;
    }>,
  ): AccountLetter =>
  (name, url, language) => {
    const { subject, what, label, otherwise } = words[language];
    return {
      subject,
      sections: [{ lines: [what(name)], button: { label, url } }, { lines: [otherwise] }],
    };
  };

export const confirmationLetter = accountLetter({
  en: {
    subject: 'Confirm your address for Flotilla',
    what: (name) =>
      `The player ${name} asks for news of their games at this address. If that is you, confirm it within a day.`,
    label: 'Confirm the address',
    otherwise: 'If it is not, do nothing: the address will not be used.',
  },
  ru: {
    subject: 'Подтвердите адрес для Flotilla',
    what: (name) =>
      `Игрок ${name} просит присылать новости своих партий на этот адрес. Если это вы, подтвердите его в течение суток.`,
    label: 'Подтвердить адрес',
    otherwise: 'Если это не вы, ничего не делайте: адрес использоваться не будет.',
  },
});

export const addressChangedLetter = accountLetter({
  en: {
    subject: 'Your address on Flotilla has changed',
    what: (name) =>
      `The account ${name} now has another address, and no more mail will come to this one.`,
    label: 'Open your account',
    otherwise:
      'If you did not change it, someone knows your password. Change the password and set your address again. If you cannot sign in, ask the host of the server.',
  },
  ru: {
    subject: 'Ваш адрес на Flotilla изменён',
    what: (name) => `У учётной записи ${name} теперь другой адрес, и сюда письма больше не придут.`,
    label: 'Открыть учётную запись',
    otherwise:
      'Если адрес меняли не вы, кто-то знает ваш пароль. Смените пароль и снова укажите свой адрес. Если войти не удаётся, обратитесь к владельцу сервера.',
  },
});
