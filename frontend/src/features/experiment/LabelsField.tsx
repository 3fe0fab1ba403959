import { X } from "lucide-react";

import { FieldGroup } from "@/components/Field";
import { IconButton } from "@/components/IconButton";

import type { Draft } from "./draft";

interface Props {
  labels: Draft["labels"];
  onChange: (labels: Draft["labels"]) => void;
  error?: string;
}

export function LabelsField({ labels, onChange, error }: Props) {
  const add = (
    <button type="button" className="text-button" onClick={() => onChange([...labels, ["", ""]])}>
      Add a label
    </button>
  );
  const repeated = (name: string, i: number) =>
    name && labels.findIndex(([other]) => other === name) < i;
  return (
    <FieldGroup
      name="Labels"
      hint="Kept with the job, such as a branch or a commit."
      error={error}
      actions={add}
    >
      {labels.map(([name, value], i) => (
        <div key={i} className="row">
          <input
            ref={(input) =>
              input?.setCustomValidity(repeated(name, i) ? "Another label has this name." : "")
            }
            className="input"
            aria-label={`Name of label ${i + 1}`}
            placeholder="Name"
            required={Boolean(value)}
            value={name}
            onChange={(event) => onChange(labels.with(i, [event.target.value, value]))}
          />
          <input
            className="input"
            aria-label={`Value of label ${i + 1}`}
            placeholder="Value"
            value={value}
            onChange={(event) => onChange(labels.with(i, [name, event.target.value]))}
          />
          <IconButton
            icon={X}
            label={`Remove label ${i + 1}`}
            onClick={() => onChange(labels.toSpliced(i, 1))}
          />
        </div>
      ))}
    </FieldGroup>
  );
}
