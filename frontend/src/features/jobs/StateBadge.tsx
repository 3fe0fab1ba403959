import { Ban, Check, Clock, LoaderCircle, X } from "lucide-react";

import type { Job } from "@/api/types";
import { capitalise } from "@/format/text";

const LOOKS = {
  queued: { tone: "", Icon: Clock },
  running: { tone: "info", Icon: LoaderCircle },
  succeeded: { tone: "good", Icon: Check },
  failed: { tone: "bad", Icon: X },
  cancelled: { tone: "warn", Icon: Ban },
};

export const STATES = Object.keys(LOOKS) as Job["state"][];

export function StateBadge({ state }: Pick<Job, "state">) {
  const { tone, Icon } = LOOKS[state];
  return (
    <span className={`badge ${tone}`}>
      <Icon className={state === "running" ? "spin" : undefined} />
      {capitalise(state)}
    </span>
  );
}
