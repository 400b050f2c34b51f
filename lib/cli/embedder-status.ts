import type { EmbedderStatus } from "@/lib/models/embedder";
import { ProgressBar } from "./progress-bar";
import { note } from "./terminal";

/** A listener that shows the model's download and, if asked, why the model failed to load. */
export function showEmbedderStatus({ failures }: { failures: boolean }): (status: EmbedderStatus) => void {
  const bar = new ProgressBar("Downloading");
  let previous: EmbedderStatus["state"] | undefined;
  return (status) => {
    const entered = status.state !== previous;
    previous = status.state;
    if (status.state === "downloading") {
      if (entered) note("Downloading the embedding model. This happens once.");
      bar.update(status.done, status.total);
      return;
    }
    bar.stop();
    if (status.state === "failed" && failures && entered) note(status.message);
  };
}
