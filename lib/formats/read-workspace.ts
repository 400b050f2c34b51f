import path from "node:path";
import type { Workspace } from "@/lib/domain/snapshot";
import { invalidFile } from "./file-problem";
import type { ReadOptions } from "./read-options";
import type { Document } from "./syntax/document";
import { parseJson } from "./syntax/json";
import { decodeText } from "./syntax/text";
import { parseYaml } from "./syntax/yaml";
import { withDefaultServices } from "./workspace/default-services";
import { readFlatBehaviors } from "./workspace/flat-behaviors";
import { readTriggerTable } from "./workspace/trigger-table";
import { isWorkspaceFile, readWorkspaceFile } from "./workspace/workspace-file";

/** Gives the parts of a workspace that its format can hold. */
type Reader = (text: string, fileName: string, options: ReadOptions) => Partial<Workspace>;

function readDocument(document: Document, options: ReadOptions): Partial<Workspace> {
  return isWorkspaceFile(document)
    ? readWorkspaceFile(document, options)
    : { behaviors: readFlatBehaviors(document) };
}

const readYaml: Reader = (text, fileName, options) => readDocument(parseYaml(text, fileName), options);
const readJson: Reader = (text, fileName, options) => readDocument(parseJson(text, fileName), options);
const readCsv: Reader = (text, fileName) => ({ behaviors: readTriggerTable(text, fileName) });

const READERS: Record<string, Reader> = {
  ".yaml": readYaml,
  ".yml": readYaml,
  ".json": readJson,
  ".jsonc": readJson,
  ".csv": readCsv,
  ".tsv": readCsv,
};

/** Reads any file of behaviors. The result has at least one service, and all its references are ids. */
export function readWorkspace(bytes: Uint8Array, fileName: string, options: ReadOptions = {}): Workspace {
  const read = READERS[path.extname(fileName).toLowerCase()];
  if (!read) {
    const message = `is not a kind of file that holds behaviors. Use one of: ${Object.keys(READERS).join(", ")}`;
    throw invalidFile(fileName, [{ message }]);
  }
  const parts = read(decodeText(bytes, fileName), fileName, options);
  const workspace = {
    notice: "",
    services: [],
    personas: [],
    behaviors: [],
    pair_rules: [],
    waivers: [],
    scenarios: [],
    ...parts,
  };
  return withDefaultServices(workspace, options);
}
