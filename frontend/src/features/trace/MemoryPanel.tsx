import { useMemo, useState } from "react";

import { useCatalogue } from "@/api/resources";
import type { Configuration } from "@/api/types";
import { Heatmap } from "@/charts/Heatmap";
import type { Position } from "@/charts/heatmapFigure";
import { Figures } from "@/components/Figures";
import { useAddress } from "@/components/useAddress";
import { capitalise, count } from "@/format/text";
import { formatFigure, formatPercent } from "@/format/units";

import {
  degreeMap,
  type Memory,
  nameRound,
  requestMap,
  requestsByRound,
  requestsPerByte,
  TERMS,
  touchesMap,
} from "./memoryMaps";
import { Terms } from "./Terms";

interface Props {
  memory: Memory;
  cell: Configuration;
  subject: string;
  /** The top of the conflict scale, which traces side by side share. */
  worst: number;
}

const DEFINED = {
  shared: ["Warp", "Request", "Bank", "Wavefront"],
  global: ["Warp", "Request", "Sector"],
  constant: ["Warp", "Request", "Sector", "Word"],
} as const;

const whole = (value: number) => value.toLocaleString("en");

export function MemoryPanel({ memory, cell, subject, worst }: Props) {
  const address = useAddress();
  const [round, lookup] = [address.whole("round"), address.whole("lookup")];
  const [touched, setTouched] = useState<Position>();
  const terms = TERMS[memory.space];
  const row = memory.rounds.findIndex((each) => each.round === round);
  const column = (lookup ?? 0) - 1;
  const request = requestsByRound(memory)[row]?.[column];

  const degrees = useMemo(() => degreeMap(memory, worst), [memory, worst]);
  const places = useMemo(
    () => (request ? requestMap(memory, request, worst) : touchesMap(memory, round)),
    [memory, request, round, worst],
  );

  const rounds = round === undefined ? memory.rounds : memory.rounds.slice(row, row + 1);
  const requests = rounds.reduce((sum, each) => sum + each.requests, 0);
  const cost = rounds.reduce((sum, each) => sum + each.transactions, 0);
  const least = (requests * memory.entry_bytes) / 4;
  const cipher = useCatalogue().data?.ciphers.find(({ name }) => name === cell.cipher);
  const perByte = round === undefined && requestsPerByte(memory, cell.bytes, cipher?.block_bytes);
  const when = round === undefined ? "All rounds" : nameRound(round);
  const inRound = round === undefined ? "" : ` in ${when.toLowerCase()}`;
  const shown = request
    ? `${when}, look-up ${lookup} of the first warp: ${count(request.transactions, terms.cost)}`
    : `${when}, summed over ${count(memory.warps, "warp")}`;
  return (
    <>
      {requests > 0 ? (
        <Figures
          of={{
            "Requests a byte": perByte ? formatFigure(perByte) : null,
            [`${capitalise(terms.cost)}s a byte`]: perByte
              ? formatFigure((perByte * cost) / requests)
              : null,
            [`${capitalise(terms.cost)}s a request${inRound}`]: (cost / requests).toFixed(2),
            Worst: perByte ? null : Math.max(...rounds.map((each) => each.worst)),
            "Lost to conflicts": memory.space === "shared" ? formatPercent(1 - least / cost) : null,
          }}
        />
      ) : (
        <p className="muted">This kernel makes no look-up of its own in that round.</p>
      )}
      <div className="columns">
        <section className="stack tight" aria-label={`${terms.place}s of ${subject}`}>
          <h3>{terms.place}s touched</h3>
          <p className="muted small">{shown}</p>
          <Heatmap
            heatmap={places}
            title={`${terms.place}s touched by each thread\n${subject} · ${shown}`}
            unit={request ? `words a ${terms.place.toLowerCase()}` : "reads"}
            format={whole}
            selected={touched}
            onSelect={setTouched}
          />
        </section>
        <section className="stack tight" aria-label={`Cost of ${subject}`}>
          <h3>{terms.degree}</h3>
          <p className="muted small">
            Each look-up of the first warp. Open one to see its threads.
          </p>
          <Heatmap
            heatmap={degrees}
            title={`${terms.degree} of each look-up\n${subject}`}
            unit={`${terms.cost}s`}
            format={whole}
            selected={request && { row, column }}
            onSelect={({ row, column }) =>
              address.update({ round: memory.rounds[row]?.round, lookup: column + 1 })
            }
          />
        </section>
      </div>
      <Terms of={DEFINED[memory.space]} />
    </>
  );
}
