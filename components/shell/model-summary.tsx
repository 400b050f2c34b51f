"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useModelStatus } from "@/components/data/status";

export function ModelSummary(): ReactNode {
  const { data: status, isError } = useModelStatus();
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
    { job: "Embedding model", model: embedding_model.replace(/^[\w.-]+\//, "") },
    { job: "Selector", model: selector === "model" && chat_model ? chat_model : "Local selector" },
    { job: "Replies", model: chat_model ?? "No chat model" },
  ];
  return (
    <Link href="/settings" className="flex flex-col gap-1.5 rounded-md px-2 py-1.5 text-xs hover:bg-line/60">
      {lines.map(({ job, model }) => (
        <span key={job} title={model}>
          <span className="block text-faint">{job}</span>
          <span className="block truncate font-medium text-muted">{model}</span>
        </span>
      ))}
    </Link>
  );
}
