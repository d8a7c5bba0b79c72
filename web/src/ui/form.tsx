import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';

/** For an input that takes a player's name, which a phone must not correct. */
export const NAME_INPUT = { autocapitalize: 'off', autocorrect: 'off', spellcheck: false } as const;

interface FormProps {
  readonly class?: string;
  /** Gets the form's fields by name, and the form itself. */
  readonly onSubmit: (field: (name: string) => string, form: HTMLFormElement) => void;
  readonly children: ComponentChildren;
}

export function Form({ class: classes = 'stack', onSubmit, children }: FormProps): JSX.Element {
  return (
    <form
      class={classes}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        const field = (name: string): string => {
          const value = data.get(name);
          return typeof value === 'string' ? value : '';
        };
        onSubmit(field, event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}

interface FieldProps {
  readonly label: string;
  readonly hint?: string;
  readonly children: ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps): JSX.Element {
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <p class="small muted">{hint}</p>}
    </div>
  );
}

interface TickProps {
  readonly label: string;
  readonly checked: boolean;
  readonly disabled?: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Tick({ label, onChange, ...state }: TickProps): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        {...state}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface ChoiceProps<T extends string> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly (readonly [value: T, content: ComponentChildren])[];
  readonly onChange: (value: T) => void;
}

export function Select<T extends string>(props: ChoiceProps<T>): JSX.Element {
  const { label, value, options, onChange } = props;
  return (
    <Field label={label}>
      <select
        value={value}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** Radio buttons that look like a row of buttons, like cards, or like a list's small switch. */
export function Choice<T extends string>(
  props: ChoiceProps<T> & { readonly look?: 'segments' | 'cards' | 'filter' },
): JSX.Element {
  const { label, value, options, onChange, look = 'segments' } = props;
  const name = useId();
  return (
    <fieldset class={`choice ${look}`}>
      <legend class={look === 'filter' ? 'visually-hidden' : undefined}>{label}</legend>
      {options.map(([option, content]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {content}
        </label>
      ))}
    </fieldset>
  );
}
