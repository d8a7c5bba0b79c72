import { Settings } from '../platform/config/settings';
import { readAddress } from '../platform/mail/address';
import { sendMail } from '../platform/mail/smtp';
import { printable, refuse } from './wording';

export async function run([typed]: string[]): Promise<number> {
  const { mail, publicUrl } = new Settings(process.env);
  if (!mail) return refuse('Mail is off: set SMTP_URL, MAIL_FROM and PUBLIC_URL.');
  const to = readAddress(typed);
  if (!to) return refuse(`"${typed}" is not an e-mail address.`);

  const failure = await sendMail(mail, {
    to,
    language: 'en',
    subject: 'Mail from Flotilla works',
    sections: [
      {
        lines: ['Your settings work. Links in mails will lead where this one does.'],
        button: { label: 'Open Flotilla', url: `${publicUrl}/` },
      },
    ],
  });
  if (failure) return refuse(`Not sent. ${failure.reason}: ${failure.detail}`);
  console.log(printable(`Sent: ${new URL(mail.url).host} accepted a mail to ${to}.`));
  return 0;
}
