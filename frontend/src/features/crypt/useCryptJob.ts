import { useMutation } from "@tanstack/react-query";

import type { CryptSpec } from "@/api/types";
import { submitJob } from "@/features/jobs/queries";
import { useUpload } from "@/features/workbench/useUpload";

/** Upload a file, then submit its job. */
export function useCryptJob() {
  const upload = useUpload();
  const mutation = useMutation({
    async mutationFn({ file, spec }: { file: File; spec: Omit<CryptSpec, "input"> }) {
      const { id } = await upload.withFile(file, (input) => submitJob({ ...spec, input }));
      return { id, inputName: file.name };
    },
  });
  return { mutation, upload };
}
