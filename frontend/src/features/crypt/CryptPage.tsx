import { WorkPage } from "@/features/workbench/WorkPage";

import { CryptForm } from "./CryptForm";
import { useCryptJob } from "./useCryptJob";

export function CryptPage() {
  const { mutation, upload } = useCryptJob();
  return (
    <WorkPage
      title="Encrypt or decrypt a file"
      about="The file and its key go to this server, and from there to a worker."
      waiting="The IV and the file to download will appear here."
      upload={upload}
      submitted={mutation.data && [mutation.data]}
      form={(offer) => <CryptForm {...offer} mutation={mutation} />}
    />
  );
}
