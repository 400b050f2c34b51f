"use client";

import type { ReactElement } from "react";
import { ErrorState } from "@/components/ui/query-state";

export default function PageError({ error, reset }: { error: Error; reset: () => void }): ReactElement {
  return <ErrorState title="This page stopped working" error={error} onRetry={reset} />;
}
