import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";

import { ApiError } from "@/api/client";
import type { CryptSpec } from "@/api/types";
import { upload } from "@/api/upload";
import { submitJob } from "@/features/jobs/queries";

/** Upload a file, then submit its job. A file is sent once, however often its key is corrected. */
export function useCryptJob() {
  const uploaded = useRef(new WeakMap<File, string>());
  const abort = useRef<AbortController>(null);
  const [uploading, setUploading] = useState<{ sent: number; total: number }>();
  useEffect(() => () => abort.current?.abort(), []);

  async function send(file: File) {
    abort.current = new AbortController();
    const report = (sent: number) => setUploading({ sent, total: file.size });
    report(0);
    try {
      return await upload(file, report, abort.current.signal);
    } finally {
      setUploading(undefined);
    }
  }

  const mutation = useMutation({
    async mutationFn({ file, spec }: { file: File; spec: Omit<CryptSpec, "input"> }) {
      const input = uploaded.current.get(file) ?? (await send(file));
      uploaded.current.set(file, input);
      const { id } = await submitJob({ ...spec, input });
      return { id, inputName: file.name };
    },
    onError(error, { file }) {
      if (error instanceof ApiError && error.problem.field === "input")
        uploaded.current.delete(file);
    },
  });
  return { mutation, uploading, cancelUpload: () => abort.current?.abort() };
}
