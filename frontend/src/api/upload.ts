import { ApiError } from "./client";
import type { components } from "./schema";

/** Store a file on the server and give its id. XMLHttpRequest, because fetch reports no progress. */
export function upload(file: File, onProgress: (sent: number) => void, signal: AbortSignal) {
  return new Promise<string>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/v1/files");
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded);
    request.onerror = () =>
      reject(new Error("The upload was cut off, or the file could not be read."));
    request.onabort = () => reject(new Error("The upload was cancelled."));
    request.onload = () => {
      if (request.status === 201) resolve((request.response as components["schemas"]["File"]).id);
      else reject(new ApiError(request.status, request.response));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
