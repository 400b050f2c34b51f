import { Progress } from "radix-ui";
import type { ReactElement } from "react";

export function ProgressBar({
  label,
  done,
  total,
}: {
  label: string;
  done: number;
  total: number;
}): ReactElement {
  const percent = total > 0 ? Math.min(100, Math.round((100 * done) / total)) : 0;
  return (
    <Progress.Root
      aria-label={label}
      value={percent}
      className="h-1.5 w-full overflow-hidden rounded-full bg-line"
    >
      <Progress.Indicator className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
    </Progress.Root>
  );
}
