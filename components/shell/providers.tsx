"use client";

import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { type ReactElement, type ReactNode, useState } from "react";
import { Toaster } from "sonner";
import { ApiError } from "@/components/data/api";
import { SESSION_KEY } from "@/components/data/session";
import { AskProvider } from "@/components/ui/ask";

const TOAST_STYLE = {
  fontFamily: "inherit",
  background: "var(--surface)",
  color: "var(--ink)",
  borderColor: "var(--line-strong)",
};

function createQueryClient(): QueryClient {
  // The server is usually on this machine, so the browser's idea of being offline does not apply.
  const always = { networkMode: "always", retry: false } as const;
  const queryCache = new QueryCache({
    onError(error, { queryKey }): void {
      // The session may have ended, or the role changed.
      const isRefusal = error instanceof ApiError && [401, 403].includes(error.status);
      if (isRefusal && queryKey[0] !== SESSION_KEY)
        void client.invalidateQueries({ queryKey: [SESSION_KEY] });
    },
  });
  const client = new QueryClient({ queryCache, defaultOptions: { queries: always, mutations: always } });
  return client;
}

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactElement {
  const [client] = useState(createQueryClient);
  return (
    <ThemeProvider attribute="class" nonce={nonce} disableTransitionOnChange>
      <QueryClientProvider client={client}>
        <AskProvider>{children}</AskProvider>

        <Toaster position="bottom-center" toastOptions={{ style: TOAST_STYLE }} />
      </QueryClientProvider>
    </ThemeProvider>
  );
}
