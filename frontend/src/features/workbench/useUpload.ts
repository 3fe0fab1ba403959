import { useEffect, useRef, useState } from "react";

import { ApiError } from "@/api/client";
import { upload } from "@/api/upload";

/** A file is sent once, however often its job's other fields are corrected. */
export function useUpload() {
  const ids = useRef(new WeakMap<File, string>());
  const abort = useRef<AbortController>(null);
  const [progress, setProgress] = useState<{ sent: number; total: number }>();
  useEffect(() => () => abort.current?.abort(), []);

  async function send(file: File) {
    abort.current = new AbortController();
    const report = (sent: number) => setProgress({ sent, total: file.size });
    report(0);
    try {
      return await upload(file, report, abort.current.signal);
    } finally {
      setProgress(undefined);
    }
  }

  /** Hands the file's id to `submit`. With `once`, the job erases it, so the next needs another. */
  async function withFile<T>(file: File, submit: (input: string) => Promise<T>, once = false) {
    const input = ids.current.get(file) ?? (await send(file));
    ids.current.set(file, input);
    try {
      const submitted = await submit(input);
      if (once) ids.current.delete(file);
      return submitted;
    } catch (error) {
      if (error instanceof ApiError && error.problem.field === "input") ids.current.delete(file);
      throw error;
    }
  }

  return { withFile, progress, cancel: () => abort.current?.abort() };
}

export type Upload = ReturnType<typeof useUpload>;
