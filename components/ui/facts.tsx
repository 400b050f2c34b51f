import { Fragment, type ReactElement } from "react";

/** Names beside their values. An empty value is left out. */
export function Facts({ facts }: { facts: Record<string, string | null> }): ReactElement {
  return (
    <dl className="grid grid-cols-[7rem_minmax(0,1fr)] gap-x-3 gap-y-1 empty:hidden">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
