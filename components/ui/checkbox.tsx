import type { ReactElement, ReactNode } from "react";

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, disabled, children }: CheckboxProps): ReactElement {
  return (
    <label className="inline-flex cursor-pointer items-start gap-2 has-disabled:cursor-default has-disabled:text-muted">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
        className="mt-0.75 size-3.5 shrink-0 accent-accent"
      />
      <span>{children}</span>
    </label>
  );
}
