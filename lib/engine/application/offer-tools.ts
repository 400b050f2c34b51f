import { isSafeguard } from "@/lib/domain/behavior";
import type { Conduct } from "@/lib/domain/conduct";
import type { Continuity } from "@/lib/domain/continuity";
import { isDestructive, type Tool } from "@/lib/domain/tool";
import type { ApplicationStage, ToolConfirmation, ToolOffer } from "@/lib/domain/trace";
import type { ApplicationInput, Chosen } from "./application-input";
import { byRank } from "./by-rank";
import { confirmingQuestion } from "./confirm-tools";

/** Whether the agent gets the tool on this turn. */
export function isOffered({ fate }: ToolOffer): boolean {
  return fate === "kept" || fate === "added";
}

/** How long a yes lasts for this tool, or undefined if it needs none. */
export function confirmationFor(tool: Tool, { permission }: Conduct): ToolConfirmation["lasts"] | undefined {
  if (isDestructive(tool)) return "one_call";
  const explicit = permission === "explicit_confirm" || permission === "explicit_per_intent";
  const needed =
    tool.needs_confirmation ||
    tool.sensitive_categories.length > 0 ||
    (explicit && tool.reversibility !== "read_only");
  if (!needed) return undefined;
  return permission === "explicit_per_intent" ? "one_call" : "conversation";
}

/** The first behavior to name a tool decides it. One that was chosen uncertainly adds it only as a safeguard. */
function decide(tool: Tool, { state, applied }: ApplicationInput, promised: boolean): ToolOffer | undefined {
  const { name, locked } = tool;
  const removes = ({ content }: Chosen): boolean => content.action.remove_tools.includes(name);
  const adds = ({ content }: Chosen): boolean => content.action.add_tools.includes(name);
  const trusted = ({ content, isUncertain }: Chosen): boolean => !isUncertain || isSafeguard(content);

  const decider = [...applied]
    .sort((a, b) => byRank(a.content, b.content))
    .find((one) => (removes(one) && !locked) || (adds(one) && trusted(one)));
  if (decider && removes(decider) && !locked) return { name, fate: "removed", by: decider.content.name };

  const remover = locked ? applied.find(removes) : undefined;
  const offer = { name, ...(remover && { locked_against: remover.content.name }) };
  if (tool.offered_by_default) return { ...offer, fate: "kept" };
  if (state?.tools.includes(name)) return { ...offer, fate: "added", by: state.name };
  if (decider) return { ...offer, fate: "added", by: decider.content.name };
  // A bare yes may no longer select the behavior that brought the tool.
  if (promised) return { ...offer, fate: "added" };
  const withholder = applied.find(adds);
  return withholder && { name, fate: "withheld", by: withholder.content.name };
}

export function offerTools(
  input: ApplicationInput,
  conduct: Conduct,
  confirmedByUser: string | undefined,
): ToolOffer[] {
  const { service, signals, continuity } = input;

  function justGiven(name: string): ToolConfirmation["given"] {
    if (signals.confirmed_tools?.includes(name)) return "by_caller";
    return name === confirmedByUser ? "by_user" : null;
  }

  return service.tools.flatMap((tool): ToolOffer[] => {
    const fresh = justGiven(tool.name);
    const promised = fresh !== null && continuity.awaiting_tools.includes(tool.name);
    const offer = decide(tool, input, promised);
    if (!offer) return [];
    const lasts = confirmationFor(tool, conduct) ?? (promised ? "one_call" : undefined);
    if (!lasts || !isOffered(offer)) return [offer];

    const isLasting = lasts === "conversation" && continuity.confirmed_tools.includes(tool.name);
    const given = fresh ?? (isLasting ? "earlier" : null);
    const confirmation = { lasts, question: confirmingQuestion(tool.name), given };
    return [{ ...offer, fate: given ? offer.fate : "unconfirmed", confirmation }];
  });
}

/** What the next turn has to know about confirmations. */
export function toolContinuity(
  { tools }: Pick<ApplicationStage, "tools">,
  before: Continuity,
): Pick<Continuity, "awaiting_tools" | "confirmed_tools"> {
  const lasting = tools.filter(
    ({ confirmation }) => confirmation?.given && confirmation.lasts === "conversation",
  );
  return {
    awaiting_tools: tools.filter(({ fate }) => fate === "unconfirmed").map(({ name }) => name),
    confirmed_tools: [...new Set([...before.confirmed_tools, ...lasting.map(({ name }) => name)])],
  };
}
