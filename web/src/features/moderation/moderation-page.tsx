import type { JSX } from 'preact';
import { useSession } from '../../api/session';
import { defineWords } from '../../lib/i18n';
import { useRoute } from '../../lib/router';
import { Invitations } from './invitations';
import { Log } from './log';
import { MemberPage } from './member-page';
import { Members } from './members';
import './moderation.css';
import { Reports } from './reports';

const SECTIONS = { reports: Reports, members: Members, invitations: Invitations, log: Log };
const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

export function ModerationPage(): JSX.Element {
  const words = useWords();
  const { isModerator } = useSession();
  const [, wanted, member] = useRoute().segments;
  const section = NAMES.find((name) => name === wanted) ?? 'reports';
  const Section = SECTIONS[section];
  return (
    <div class="moderation stack roomy medium">
      <h1>{words.title}</h1>
      {isModerator ? (
        <>
          <nav class="row page-tabs" aria-label={words.title}>
            {NAMES.map((name) => (
              <a
                key={name}
                class="button"
                href={`#/moderation/${name}`}
                aria-current={name === section ? 'page' : undefined}
              >
                {words[name]}
              </a>
            ))}
          </nav>
          {section === 'members' && member ? <MemberPage name={member} /> : <Section />}
        </>
      ) : (
        <p>{words.notYours}</p>
      )}
    </div>
  );
}

const useWords = defineWords({
  en: {
    title: 'Moderation',
    notYours: 'This page is for moderators.',
    reports: 'Reports',
    members: 'Members',
    invitations: 'Invitations',
    log: 'Log',
  },
  ru: {
    title: 'Модерация',
    notYours: 'Эта страница — для модераторов.',
    reports: 'Жалобы',
    members: 'Участники',
    invitations: 'Приглашения',
    log: 'Журнал',
  },
});
