import type { JSX } from 'preact';
import type { Stats } from '../../api/game';
import { defineWords, useLanguage } from '../../lib/i18n';
import type { Figure } from '../kit/ruleset';
import './statistics.css';
import { useWords } from './words';

export function useFigures({ battleship }: Stats): Figure[] {
  const labels = useLabels();
  const language = useLanguage();
  return [
    [labels.shots, battleship?.shots],
    [labels.accuracy, battleship?.accuracy?.toLocaleString(language, { style: 'percent' })],
    [labels.sunk, battleship?.shipsSunk],
  ];
}

export function HeatMap({ stats }: { readonly stats: Stats }): JSX.Element | null {
  const labels = useLabels();
  const { columns } = useWords();
  if (!stats.battleship) return null;

  const shots = stats.battleship.heatMap;
  const most = Math.max(1, ...shots.flat());
  return (
    <section class="card stack">
      <h2>{labels.heatMap}</h2>
      <table class="heat-map">
        <thead>
          <tr>
            <td />
            {columns.map((letter) => (
              <th key={letter} scope="col">
                {letter}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shots.map((counts, row) => (
            <tr key={row}>
              <th scope="row">{row + 1}</th>
              {counts.map((count, column) => (
                <td key={column} style={{ '--heat': String(count / most) }}>
                  {count || ''}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

const useLabels = defineWords({
  en: { shots: 'Shots', accuracy: 'Accuracy', sunk: 'Ships sunk', heatMap: 'Where the shots go' },
  ru: {
    shots: 'Выстрелов',
    accuracy: 'Меткость',
    sunk: 'Потоплено',
    heatMap: 'Куда летят снаряды',
  },
});
