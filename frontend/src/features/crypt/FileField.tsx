import "./crypt.css";

import { FileUp } from "lucide-react";

import { Field } from "@/components/Field";
import { formatRoughSize } from "@/format/units";

interface Props {
  file?: File;
  onChange: (file?: File) => void;
  error?: string;
}

export function FileField({ file, onChange, error }: Props) {
  return (
    <Field name="File" error={error}>
      {(control) => (
        <div className="crypt-file">
          <input
            {...control}
            type="file"
            required
            onChange={(event) => onChange(event.target.files?.[0])}
          />
          <FileUp />
          {file ? (
            <span>
              {file.name} <span className="muted">· {formatRoughSize(file.size)}</span>
            </span>
          ) : (
            <span className="muted">Choose a file, or drop one here</span>
          )}
        </div>
      )}
    </Field>
  );
}
