import { packagePath } from "@/lib/config/paths";
import type { Workspace } from "@/lib/domain/snapshot";
import { loadWorkspaceFile } from "@/lib/formats/load-file";

/** The example's services, with its behaviors copied under new names until there are `count`. */
export async function copiedExample(count: number): Promise<Workspace> {
  const example = await loadWorkspaceFile(packagePath("examples", "health.yaml"));
  const originals = example.behaviors.filter(({ content }) => content.conversation_triggers.length > 0);
  const behaviors = Array.from({ length: Math.ceil(count / originals.length) }, (_, copy) =>
    originals.map(({ id, content }) => ({
      id: `${id}-${copy}`,
      version: 0,
      content: { ...content, name: `${content.name}-${copy}` },
    })),
  );
  return {
    ...example,
    behaviors: behaviors.flat().slice(0, count),
    pair_rules: [],
    scenarios: [],
    waivers: [],
  };
}
