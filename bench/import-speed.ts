// Times how long readImport takes on 1,000 behaviors in each format that can be exported.
// Usage: npm run bench -- import-speed [COUNT]
import { fileURLToPath } from "node:url";
import { exportWorkspace } from "@/lib/formats/export/export-workspace";
import { exportFormatSchema } from "@/lib/formats/export/formats";
import { loadWorkspaceFile } from "@/lib/formats/load-file";
import { readImport } from "@/lib/formats/read-import";

const RUNS = 3;

const count = Number(process.argv[2] ?? 1000);
const example = await loadWorkspaceFile(fileURLToPath(new URL("../examples/health.yaml", import.meta.url)));
const originals = example.behaviors.filter(({ content }) => content.conversation_triggers.length > 0);
const behaviors = Array.from({ length: Math.ceil(count / originals.length) }, (_, copy) =>
  originals.map(({ id, content }) => ({
    id: `${id}-${copy}`,
    version: 0,
    content: { ...content, name: `${content.name}-${copy}` },
  })),
)
  .flat()
  .slice(0, count);
const workspace = { ...example, behaviors, pair_rules: [], scenarios: [], waivers: [] };

for (const format of exportFormatSchema.options) {
  const { file_name, text } = exportWorkspace(workspace, format, { acceptProtectiveLoss: true });
  const bytes = Buffer.from(text);
  const times: number[] = [];
  let read = 0;
  const cpuBefore = process.cpuUsage();
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    read = (await readImport([{ name: file_name, bytes }])).items.behaviors.length;
    times.push(Math.round(performance.now() - start));
  }
  const cpu = Math.round(process.cpuUsage(cpuBefore).user / 1000 / RUNS);
  console.log(
    `${format}: ${read} behaviors, ${(bytes.length / 1e6).toFixed(1)} MB, ${times.join(", ")} ms (${cpu} ms of CPU a run)`,
  );
}
