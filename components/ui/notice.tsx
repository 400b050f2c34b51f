import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { TONES, type Tone } from "./badge";
import { cn } from "./cn";

const ICONS: Partial<Record<Tone, LucideIcon>> = { warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({
  tone = "neutral",
  icon,
  title,
  actions,
  className,
  children,
}: NoticeProps): ReactElement {
  const Icon = icon ?? ICONS[tone] ?? Info;
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={cn("flex items-start gap-2 rounded-lg px-3 py-2", TONES[tone], className)}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1">
        {title && <p className="font-medium">{title}</p>}
        {children && <div className="text-ink">{children}</div>}
      </div>
      {actions && <div className="-my-1 flex shrink-0 gap-2 self-center text-ink">{actions}</div>}
    </div>
  );
}
