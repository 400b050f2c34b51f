import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";
import { CONTROL } from "./input";

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
}

/** The browser's own select: it brings type-ahead and screen-reader support, and copes with long lists. */
export function Select<Value extends string>(props: SelectProps<Value>): ReactElement {
  const { options, onChange, className, ...rest } = props;
  return (
    <span className={cn("relative block min-w-0", className)}>
      <select
        {...rest}
        onChange={({ target }) => {
          const chosen = options[target.selectedIndex];
          if (chosen) onChange(chosen.value);
        }}
        className={cn(CONTROL, "h-8 appearance-none truncate pr-7")}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint"
      />
    </span>
  );
}
