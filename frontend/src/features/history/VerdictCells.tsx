import { formatFigure } from "@/format/units";

import { formatChange } from "./describe";
import type { Verdict } from "./queries";
import { VerdictBadge } from "./VerdictBadge";

interface Props {
  item: {
    verdict: Verdict;
    gbps: number | null;
    baseline_gbps: number | null;
    change: number | null;
  };
}

/** A judged point's columns Verdict, Gbps, Baseline and Change. */
export function VerdictCells({ item }: Props) {
  return (
    <>
      <td>
        <VerdictBadge verdict={item.verdict} />
      </td>
      <td className="figure">{item.gbps && formatFigure(item.gbps)}</td>
      <td className="figure">{item.baseline_gbps && formatFigure(item.baseline_gbps)}</td>
      <td className="figure">{item.change !== null && formatChange(item.change)}</td>
    </>
  );
}
