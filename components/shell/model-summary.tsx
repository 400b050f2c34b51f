"use client";

import type { ReactNode } from "react";
import { usePermission } from "@/components/data/session";
import { useModelStatus } from "@/components/data/status";
import { Link } from "@/components/ui/link";

export function ModelSummary(): ReactNode {
  const { data: status, isError } = useModelStatus();
  const canConfigure = usePermission("configure");
  if (isError) {
    return (
      <p role="status" className="px-2 py-1.5 text-danger text-xs">
        The studio's server is not answering.
      </p>
    );
  }
  if (!status) return null;
  const { embedding_model, selector, chat_model } = status;
  const job = selector === "model" ? "Selects and replies" : "Writes the replies";
  const summary = (
    <span
      title={`Embedding model: ${embedding_model}`}
      className="block px-2 py-1 text-xs *:block *:truncate"
    >
      <span className="text-muted">{chat_model ?? "No chat model"}</span>
      {chat_model && <span className="text-faint">{job}</span>}
    </span>
  );
  if (!canConfigure) return summary;
  return (
    <Link href="/settings" className="rounded-md hover:bg-line/60">
      {summary}
    </Link>
  );
}
