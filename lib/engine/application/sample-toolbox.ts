import type { Service } from "@/lib/domain/service";
import type { ToolCall, ToolOffer } from "@/lib/domain/trace";
import type { Toolbox } from "../ports";
import { isOffered } from "./offer-tools";

const REFUSALS = {
  unconfirmed: "Refused: nothing was done. This tool needs the user's yes first.",
  used: "Refused: nothing was done. The user's yes covered one call, which has been made.",
  absent: "Refused: nothing was done. This tool is not available now.",
};
const NO_SAMPLE = "This is a simulation, and the tool has no sample result.";

/** Tools as a simulation runs them: an offered one returns its sample result, and any other is refused. */
export class SampleToolbox implements Toolbox {
  readonly calls: ToolCall[] = [];
  readonly offered: Service["tools"];
  unsupported = false;
  private readonly offers: readonly ToolOffer[];

  constructor(service: Service, offers: readonly ToolOffer[]) {
    this.offers = offers;
    this.offered = service.tools.filter(({ name }) =>
      offers.some((offer) => offer.name === name && isOffered(offer)),
    );
  }

  run(call: Pick<ToolCall, "name" | "arguments">): string {
    const refusal = this.refusalOf(call.name);
    const sample = this.offered.find(({ name }) => name === call.name)?.sample_result;
    const result = refusal ?? (sample || NO_SAMPLE);
    this.calls.push({ name: call.name, arguments: call.arguments, result, refused: refusal !== undefined });
    return result;
  }

  onUnsupported(): void {
    this.unsupported = true;
  }

  private refusalOf(tool: string): string | undefined {
    const offer = this.offers.find(({ name }) => name === tool);
    if (offer?.fate === "unconfirmed") return REFUSALS.unconfirmed;
    if (!offer || !isOffered(offer)) return REFUSALS.absent;
    const used = offer.confirmation?.lasts === "one_call" && this.calls.some(({ name }) => name === tool);
    return used ? REFUSALS.used : undefined;
  }
}
