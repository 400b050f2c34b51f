import type { Escalation, Trace } from "@/lib/domain/trace";

/** What the app itself has to act on. An empty list is left out. */
export interface StudioField {
  /** New facts. */
  remember?: string[];
  undelivered_escalations?: (Pick<Escalation, "target" | "cause"> & { reason: string })[];
}

export function studioField({ application, end: { remember } }: Trace): StudioField | undefined {
  const undelivered = application.escalations
    .filter(({ delivered }) => delivered === false)
    .map(({ target, cause, summary }) => ({ target, cause, reason: summary.reason }));
  if (undelivered.length > 0) return { remember, undelivered_escalations: undelivered };
  return remember && { remember };
}
