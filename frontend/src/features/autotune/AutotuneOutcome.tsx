import type { components } from "@/api/schema";
import { DataTable } from "@/components/DataTable";
import { formatFigure, formatPercent } from "@/format/units";

type Tuning = components["schemas"]["Tuning"];

const FIGURES = ["Gbps", "Over the defaults"];

const settingsOf = ({ variant, parameters, threads, blocks }: Tuning) =>
  [
    variant,
    ...Object.entries(parameters).map(([name, value]) => `${name} ${value}`),
    threads && `${threads} threads`,
    blocks && `up to ${blocks} blocks`,
  ]
    .filter(Boolean)
    .join(", ");

export function AutotuneOutcome({ tunings, worker }: { tunings: Tuning[]; worker: string | null }) {
  return (
    <section className="card stack tight">
      <h2>Chosen settings</h2>
      <p className="muted small">
        Encryption on {tunings[0]?.device.model} at {worker ?? "that host"} now uses them. A
        candidate replaces the defaults only if it wins by more than the noise.
      </p>
      <DataTable label="Chosen settings" of={["Cipher", "Settings", ...FIGURES]} figures={FIGURES}>
        {tunings.map((tuning) => (
          <tr key={tuning.cipher}>
            <td>{tuning.cipher}</td>
            <td>{settingsOf(tuning)}</td>
            <td className="figure">{formatFigure(tuning.gbps)}</td>
            <td className="figure">
              {tuning.gbps > tuning.default_gbps
                ? `+${formatPercent(tuning.gbps / tuning.default_gbps - 1)}`
                : "same"}
            </td>
          </tr>
        ))}
      </DataTable>
    </section>
  );
}
