import { useMemo, useState } from "react";

import type { Trace } from "@/api/types";
import { Heatmap } from "@/charts/Heatmap";
import type { Position } from "@/charts/heatmapFigure";
import { Figures } from "@/components/Figures";
import { useAddress } from "@/components/useAddress";
import { formatPercent } from "@/format/units";

import { blocksAt, blocksMap, COLOURINGS, formatNanoseconds } from "./blocksMap";

export function ThreadsPanel({ blocks, subject }: { blocks: Trace["blocks"]; subject: string }) {
  const colouring = useAddress().oneOf("colour", COLOURINGS);
  const [selected, setSelected] = useState<Position>();
  const heatmap = useMemo(() => blocksMap(blocks, colouring), [blocks, colouring]);
  const resident = selected ? blocksAt(blocks, selected) : [];
  return (
    <>
      <Figures
        of={{
          Duration: formatNanoseconds(blocks.duration_ns),
          Blocks: blocks.blocks,
          Waves: Number(blocks.waves.toFixed(2)),
          Busy: formatPercent(blocks.busy),
          "Idle tail": formatNanoseconds(blocks.tail_ns),
        }}
      />
      <Heatmap
        heatmap={heatmap}
        title={`Blocks on each multiprocessor over time\n${subject}`}
        unit={colouring === "wave" ? "waves" : "resident blocks"}
        format={String}
        selected={selected}
        onSelect={setSelected}
        legend={<span>Grey is idle</span>}
      />
      {selected && (
        <div className="small" role="note" aria-label="Open cell">
          <strong>{heatmap.cells[selected.row]?.[selected.column]?.hover.join(" · ")}</strong>
          {resident.map(([number, { start_ns, end_ns }]) => (
            <p key={number} className="muted">
              Block {number} ran from {formatNanoseconds(start_ns)} to {formatNanoseconds(end_ns)}
            </p>
          ))}
        </div>
      )}
    </>
  );
}
