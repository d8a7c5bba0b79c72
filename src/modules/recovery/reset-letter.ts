import { accountLetter } from '../email';

export const resetLetter = accountLetter({
  en: {
    subject: 'Reset your password for Flotilla',
    what: (name) =>
      `Someone has asked for a new password for the player ${name}. This link works once, and for an hour.`,
    label: 'Choose a new password',
    otherwise: 'If it was not you, do nothing: your password stays as it is.',
  },
  ru: {
    subject: 'Сброс пароля на Flotilla',
    what: (name) =>
      `Кто-то запросил новый пароль для игрока ${name}. Ссылка сработает один раз и действует час.`,
    label: 'Задать новый пароль',
    otherwise: 'Если это не вы, ничего не делайте: пароль останется прежним.',
  },
});
