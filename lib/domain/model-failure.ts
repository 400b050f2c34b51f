export type FailureCause =
  | "timeout"
  | "unreachable"
  | "unauthorized"
  | "rejected"
  | "filtered"
  | "context_overflow"
  | "cut_off"
  | "unreadable"
  | "embedder_down";

export interface ModelFailure {
  cause: FailureCause;
  /** One sentence for the person running the studio. Never holds a key. */
  detail: string;
}

/** The one error that a chat model adapter throws, unless the caller aborted. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly failure: ModelFailure;

  constructor(cause: FailureCause, detail: string) {
    super(detail);
    this.failure = { cause, detail };
  }
}

export function isModelError(error: unknown): error is ModelError {
  return error instanceof Error && error.name === "ModelError";
}

export const ALL_CUT: ModelFailure = {
  cause: "filtered",
  detail:
    "Every sentence of the reply held forbidden content and was cut; try again or reword the instruction.",
};
