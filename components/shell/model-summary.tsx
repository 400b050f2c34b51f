"use client";

import { ListFilter, MessageSquareText, ScanSearch } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { usePermission } from "@/components/data/session";
import { useModelStatus } from "@/components/data/status";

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
  const lines = [
    { job: "Embedding model", icon: ScanSearch, model: embedding_model.replace(/^[\w.-]+\//, "") },
    {
      job: "Selector",
      icon: ListFilter,
      model: selector === "model" && chat_model ? chat_model : "Local selector",
    },
    { job: "Replies", icon: MessageSquareText, model: chat_model ?? "No chat model" },
  ];
  const summary = (
    <span className="flex flex-col gap-0.5 px-2 py-1 text-muted text-xs">
      {lines.map(({ job, icon: Icon, model }) => (
        <span key={job} title={`${job}: ${model}`} className="flex items-center gap-2">
          <Icon aria-hidden className="size-3.5 shrink-0 text-faint" />
          <span className="sr-only">{job}</span>
          <span className="truncate">{model}</span>
        </span>
      ))}
    </span>
  );
  if (!canConfigure) return summary;
  return (
    <Link href="/settings" className="rounded-md hover:bg-line/60">
      {summary}
    </Link>
  );
}
