import { Check, CircleAlert, LoaderCircle } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useModelStatus } from "@/components/data/status";
import { useWorkspace } from "@/components/data/workspace";
import { useReleases } from "@/components/drafts/submitting/release-data";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/domain/fields";
import { staleThresholds, type ThresholdOwner } from "@/lib/domain/stale-thresholds";
import type { EmbedderStatus } from "@/lib/models/embedder";
import { KeyField } from "./key-field";
import { SettingField } from "./setting-field";
import type { SettingsForm } from "./use-settings-form";

function StaleThresholds({ owners }: { owners: readonly ThresholdOwner[] }): ReactElement {
  return (
    <ul aria-label="Stale thresholds" className="mt-1 max-h-40 list-inside list-disc overflow-y-auto">
      {owners.map(({ kind, id, name, model }) => (
        <li key={`${kind}/${id}`}>
          <Link href={`/${kind}/${encodeURIComponent(id)}`} className="font-medium underline">
            {name}
          </Link>{" "}
          <span className="text-muted">
            ({kind === "services" ? "service" : "behavior"}, set for {model})
          </span>
        </li>
      ))}
    </ul>
  );
}

const STATES: Record<EmbedderStatus["state"], ReactElement> = {
  loading: <Badge icon={LoaderCircle}>Loading</Badge>,
  downloading: <Badge icon={LoaderCircle}>Downloading</Badge>,
  embedding: <Badge icon={LoaderCircle}>Embedding phrases</Badge>,
  ready: (
    <Badge tone="accent" icon={Check}>
      Ready
    </Badge>
  ),
  failed: (
    <Badge tone="danger" icon={CircleAlert}>
      Failed
    </Badge>
  ),
};

function Consequences({ form }: { form: SettingsForm }): ReactNode {
  const workspace = useWorkspace().data;
  const running = useModelStatus().data?.embedding_model;
  const pinned = useReleases().data?.[0]?.models.embedding;
  if (!workspace || !running) return null;
  const changing = form.isEdited("embedding_model") || form.isEdited("embedding_base_url");
  const stale = staleThresholds(workspace, changing ? form.values.embedding_model.trim() : running);
  if (!changing && stale.length === 0) return null;
  return (
    <Notice
      tone="warning"
      title={
        changing ? "Saving embeds every phrase again" : "Some thresholds were set for another embedding model"
      }
    >
      {changing && "Scores will change, so try your safeguards in the playground afterwards. "}
      {changing && pinned && pinned !== form.values.embedding_model.trim() && (
        <strong className="font-medium">
          The live release was tested with {pinned}, so this studio's live turns will match on keywords, not
          on meaning, until the new model is reviewed and published. Replicas are not affected.{" "}
        </strong>
      )}
      {stale.length > 0 && (
        <>
          These thresholds {changing ? "will be" : "are"} stale. Automatic values stand in until you set them
          again.
          <StaleThresholds owners={stale} />
        </>
      )}
    </Notice>
  );
}

export function EmbeddingSection({ form }: { form: SettingsForm }): ReactElement {
  const state = useModelStatus().data?.embedder.state;
  const { embedding_model, embedding_base_url } = form.values;
  const isDefault = embedding_model === DEFAULT_EMBEDDING_MODEL && embedding_base_url === "";
  return (
    <Section
      title="Embedding model"
      explain={["Trigger", "Score", "Threshold"]}
      description="Measures how close a message is in meaning to each behavior's triggers."
      actions={state && STATES[state]}
    >
      <SettingField
        form={form}
        name="embedding_model"
        label="Embedding model name or folder"
        hint={
          embedding_base_url
            ? "The name that the embeddings server knows it by."
            : "An ONNX model on Hugging Face, which is downloaded once, or a folder on the studio's machine."
        }
      />
      <div className="grid grid-cols-2 gap-4">
        <SettingField
          form={form}
          name="embedding_base_url"
          label="Embeddings server address"
          placeholder="None: the model runs in the studio"
          hint="An OpenAI-compatible server. It gets all triggers and messages, and is tested when you save."
        />
        {embedding_base_url && (
          <KeyField
            form={form}
            name="embedding_api_key"
            address="embedding_base_url"
            label="Embeddings server key"
          />
        )}
      </div>
      {!isDefault && !form.saved.set_by.embedding_model && (
        <Button
          size="sm"
          className="self-start"
          onClick={() =>
            form.edit({
              embedding_model: DEFAULT_EMBEDDING_MODEL,
              embedding_base_url: "",
              embedding_api_key: undefined,
            })
          }
        >
          Use the default model
        </Button>
      )}
      <Consequences form={form} />
    </Section>
  );
}
