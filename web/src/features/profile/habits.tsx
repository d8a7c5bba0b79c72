import type { JSX } from 'preact';
import { defineWords } from '../../lib/i18n';
import { useWords as useBattleshipWords } from '../../rulesets/battleship/words';

export function HeatMap({ shots }: { readonly shots: readonly number[][] }): JSX.Element {
  const words = useWords();
  const { columns } = useBattleshipWords();
  const most = Math.max(1, ...shots.flat());
  return (
    <section class="card stack">
      <h2>{words.heatMap}</h2>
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

export function DiceChart(props: { readonly faces: Record<string, number> }): JSX.Element {
  const words = useWords();
  const most = Math.max(1, ...Object.values(props.faces));
  return (
    <section class="card stack">
      <h2>{words.dice}</h2>
      <dl class="dice-chart">
        {Object.entries(props.faces).map(([face, count]) => (
          <div key={face}>
            <dt>{face}</dt>
            <dd style={{ '--share': String(count / most) }}>{count}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const useWords = defineWords({
  en: { heatMap: 'Where the shots go', dice: 'How the dice fell' },
  ru: { heatMap: 'Куда летят снаряды', dice: 'Как ложились кости' },
});
