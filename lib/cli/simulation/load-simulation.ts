import { labelsOf } from "@/lib/authoring/calibration/cases";
import { runsOn } from "@/lib/domain/behavior";
import { type LabelledConversation, withLabelsOf } from "@/lib/domain/labelled-conversation";
import type { Target } from "@/lib/engine";
import { invalidFile } from "@/lib/formats/file-problem";
import { loadConversationsFile } from "@/lib/formats/load-file";
import { someNames } from "@/lib/formats/wording";
import { chooseService } from "../choose-service";
import { loadBehaviors } from "../load-behaviors";
import { note } from "../terminal";

export interface SimulationFiles {
  behaviors: string;
  input: string;
  calibrate?: string;
  service?: string;
}

interface Simulation {
  target: Target;
  conversations: LabelledConversation[];
  calibration?: LabelledConversation[];
}

async function loadCases(path: string, behaviorNames: ReadonlySet<string>): Promise<LabelledConversation[]> {
  const conversations = withLabelsOf(
    [...behaviorNames],
    await loadConversationsFile(path, (line) => note(`Note: ${line}`)),
  );
  const unknown = [...new Set(labelsOf(conversations))].filter((label) => label && !behaviorNames.has(label));
  if (unknown.length > 0) {
    const shown = someNames(unknown.map((label) => `"${label}"`));
    note(`Warning: ${path} expects behaviors that do not run on this service: ${shown}`);
  }
  return conversations;
}

async function loadCalibration(
  path: string,
  behaviorNames: ReadonlySet<string>,
): Promise<LabelledConversation[]> {
  const conversations = await loadCases(path, behaviorNames);
  if (labelsOf(conversations).length > 0) return conversations;
  const message =
    'has no labels to calibrate on. Add a "behavior" to each message, empty where none should apply.';
  throw invalidFile(path, [{ message }]);
}

/** Reads and checks every file, so that a bad one is refused before any model loads. */
export async function loadSimulation(files: SimulationFiles): Promise<Simulation> {
  const snapshot = await loadBehaviors(files.behaviors);
  const service = chooseService(snapshot, files.service);
  const behaviors = snapshot.behaviors
    .map(({ content }) => content)
    .filter((behavior) => runsOn(behavior, service.id));
  if (behaviors.length === 0) {
    note(`Warning: no active behavior has "${service.content.name}" in its applied_to_services.`);
  }
  const names = new Set(behaviors.map(({ name }) => name));
  return {
    target: { snapshot, serviceId: service.id },
    conversations: await loadCases(files.input, names),
    calibration: files.calibrate === undefined ? undefined : await loadCalibration(files.calibrate, names),
  };
}
