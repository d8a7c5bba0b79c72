import type { JSX } from 'preact';
import type { Stats } from '../../api/game';
import { defineWords } from '../../lib/i18n';
import type { Figure } from '../kit/ruleset';
import './statistics.css';

export function useFigures({ ladya }: Stats): Figure[] {
  const labels = useLabels();
  return [
    [labels.captures, ladya?.captures],
    [labels.sailorsLost, ladya?.sailorsLost],
  ];
}

export function DiceChart({ stats }: { readonly stats: Stats }): JSX.Element | null {
  const labels = useLabels();
  if (!stats.ladya) return null;

  const faces: Record<string, number> = stats.ladya.faces;
  const most = Math.max(1, ...Object.values(faces));
  return (
    <section class="card stack">
      <h2>{labels.dice}</h2>
      <dl class="dice-chart">
        {Object.entries(faces).map(([face, count]) => (
          <div key={face}>
            <dt>{face}</dt>
            <dd style={{ '--share': String(count / most) }}>{count}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const useLabels = defineWords({
  en: { captures: 'Sailors captured', sailorsLost: 'Sailors lost', dice: 'How the dice fell' },
  ru: { captures: 'Взято матросов', sailorsLost: 'Потеряно', dice: 'Как ложились кости' },
});
