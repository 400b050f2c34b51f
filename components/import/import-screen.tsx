"use client";

import { useMutation } from "@tanstack/react-query";
import { type DragEvent, type ReactElement, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import type { SavedEntry } from "@/lib/imports/run-import";
import { ChooseFiles } from "./choose-files";
import { droppedFrom, type Picked, withPicked } from "./gather-files";
import { ImportSteps } from "./import-steps";
import { Imported } from "./imported";
import { type Upload, uploadOf } from "./use-import";

/** Files can be dropped anywhere on it, at any step. */
export function ImportScreen(): ReactElement {
  const [upload, setUpload] = useState<Upload>();
  const [saved, setSaved] = useState<SavedEntry[]>();
  const [isOver, setIsOver] = useState(false);
  const adding = useMutation({
    mutationFn: async (picked: Picked[] | Promise<Picked[]>) => withPicked(upload?.files ?? [], await picked),
    onSuccess(files): void {
      setSaved(undefined);
      setUpload(uploadOf(files));
    },
  });

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setIsOver(event.type === "dragover");
    if (event.type === "drop") adding.mutate(droppedFrom(event.dataTransfer));
  }

  function keepOnly(files: File[]): void {
    adding.reset();
    setUpload(uploadOf(files));
  }

  function finish(entries: SavedEntry[]): void {
    keepOnly([]);
    setSaved(entries);
  }

  const refusal = adding.error && (
    <Notice tone="danger" className="shrink-0 rounded-none border-b px-5">
      {adding.error.message}
    </Notice>
  );
  return (
    <section
      aria-label="Import"
      className={cn(
        "flex min-h-0 flex-1 flex-col -outline-offset-4",
        isOver && "outline-dashed outline-2 outline-accent",
      )}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {upload ? (
        <ImportSteps upload={upload} onAdd={adding.mutate} onKeep={keepOnly} onSaved={finish}>
          {refusal}
        </ImportSteps>
      ) : (
        <>
          <PageHeader title="Import" explain={["Draft", "Behavior", "Service"]} />
          {refusal}
          {saved ? (
            <Imported saved={saved} onMore={() => setSaved(undefined)} />
          ) : (
            <ChooseFiles onAdd={adding.mutate} />
          )}
        </>
      )}
    </section>
  );
}
