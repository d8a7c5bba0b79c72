import type { ComponentChildren, JSX } from 'preact';

interface Link {
  readonly href: string;
  readonly label: string;
}

interface Props {
  readonly title: string;
  /** The page that this one lies under. */
  readonly back?: Link;
  /** The pages that share this header. */
  readonly tabs?: readonly (Link & { readonly current: boolean })[];
  /** Buttons, to stand beside the title. */
  readonly children?: ComponentChildren;
}

/** The top of a page: the way back, the title with its buttons, and the tabs. */
export function PageHeader({ title, back, tabs, children }: Props): JSX.Element {
  return (
    <div class="page-header">
      {back && <BackLink {...back} />}
      <div class="row spread">
        <h1 style={{ '--letters': longestWord(title) }}>
          <bdi>{title}</bdi>
        </h1>
        {children}
      </div>
      {tabs && (
        <nav class="page-tabs" aria-label={title}>
          {tabs.map(({ href, label, current }) => (
            <a key={href} href={href} aria-current={current ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
      )}
    </div>
  );
}

export function BackLink({ href, label }: Link): JSX.Element {
  return (
    <a class="back-link" href={href}>
      {label}
    </a>
  );
}

const longestWord = (text: string): number => Math.max(...text.split(' ').map((w) => w.length), 1);
