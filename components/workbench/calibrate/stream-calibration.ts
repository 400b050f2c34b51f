import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError, succeeded } from "@/components/data/api";
import type { CalibrationReport } from "@/lib/calibration/calibrate-draft";
import type { LabelledConversation } from "@/lib/domain/labelled-conversation";
import type { CalibrationEvent } from "@/lib/http/workbench";
import { type BenchProps, requestFor, workbenchApi } from "../draft-queries";

export async function streamCalibration(
  props: BenchProps,
  cases: LabelledConversation[],
  { signal, onProgress }: { signal: AbortSignal; onProgress: (percent: number) => void },
): Promise<CalibrationReport> {
  const { param, json } = requestFor(props);
  const { body } = await succeeded(
    workbenchApi.calibration.$post({ param, json: { ...json, cases } }, { init: { signal } }),
  );
  const reader = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (;;) {
    const message = await reader?.read().catch(() => undefined);
    if (!message?.value) throw new ApiError("The connection to the studio's server broke. Try again.", 0);
    const event: CalibrationEvent = JSON.parse(message.value.data);
    if (event.type === "done") return event.report;
    if (event.type === "failed") throw new ApiError(event.detail, event.status);
    onProgress(event.percent);
  }
}
