import type { Point } from "@/api/types";
import { formatFigure, formatPercent } from "@/format/units";

type Limit = NonNullable<Point["limit"]>;

const CEILINGS: Record<Limit["ceiling"], { name: string; unit: string }> = {
  integer: { name: "Integer rate", unit: "instructions" },
  "shared-memory": { name: "Shared memory", unit: "look-ups" },
  memory: { name: "Device memory", unit: "bytes" },
  "host-link": { name: "Host link", unit: "bytes" },
};

const formatRate = (rate: number) =>
  rate >= 1e12 ? `${formatFigure(rate / 1e12)} T/s` : `${formatFigure(rate / 1e9)} G/s`;

/** Which of the device's ceilings binds a point, and what each one would allow. */
export function LimitDetails({ limit }: { limit: Limit }) {
  return (
    <section className="stack tight" aria-label="Hardware limit">
      <h3>{formatPercent(limit.share)} of the limit (modelled)</h3>
      {limit.bounds.map(({ ceiling, rate, work, gbps }) => (
        <div key={ceiling}>
          <div className="row apart">
            <span>
              {CEILINGS[ceiling].name}{" "}
              {ceiling === limit.ceiling && <span className="badge info">binds</span>}
            </span>
            <span>{formatFigure(gbps)} Gbps</span>
          </div>
          <p className="small muted">
            {formatRate(rate)} measured, {Math.round(work)} {CEILINGS[ceiling].unit} a block
          </p>
        </div>
      ))}
    </section>
  );
}
