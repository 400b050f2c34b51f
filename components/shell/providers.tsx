"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { Tooltip } from "radix-ui";
import { type ReactElement, type ReactNode, useState } from "react";
import { Toaster } from "sonner";

const TOAST_STYLE = { background: "var(--surface)", color: "var(--ink)", borderColor: "var(--line-strong)" };

function createQueryClient(): QueryClient {
  // The server is usually on this machine, so the browser's idea of being offline does not apply.
  const always = { networkMode: "always", retry: false } as const;
  return new QueryClient({ defaultOptions: { queries: always, mutations: always } });
}

export function Providers({ children }: { children: ReactNode }): ReactElement {
  const [client] = useState(createQueryClient);
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={client}>
        <Tooltip.Provider delayDuration={300}>{children}</Tooltip.Provider>
        <Toaster position="bottom-center" toastOptions={{ style: TOAST_STYLE }} />
      </QueryClientProvider>
    </ThemeProvider>
  );
}
