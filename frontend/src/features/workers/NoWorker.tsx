import { Unplug } from "lucide-react";

import { Empty } from "@/components/Empty";

export function NoWorker() {
  return (
    <Empty icon={Unplug} title="No worker is ready">
      <p>
        Jobs run on workers. Start one with <code>cipherlab worker</code>, or run{" "}
        <code>cipherlab doctor</code> on its host to see what is missing. This page updates when one
        joins.
      </p>
    </Empty>
  );
}
