import type { Job, ResultOf } from "@/api/types";
import { Facts } from "@/components/Facts";
import { Output } from "@/features/workbench/Output";
import { formatFigure, formatSeconds } from "@/format/units";

const YEAR_SECONDS = 365.25 * 24 * 3600;

function years(seconds: number) {
  const number = seconds / YEAR_SECONDS;
  return `${number < 1e9 ? formatFigure(number) : number.toExponential(2).replace("e+", " × 10^")} years`;
}

export function SearchOutcome({ job, result }: { job: Job; result: ResultOf<"search"> }) {
  const { found, keys_per_second: rate, full_space_seconds: everything } = result;
  const which = result.planted ? "The planted key" : "A key that fits every pair";
  const notes = [
    rate && !found && "The rate is not confirmed by a hit.",
    everything && "The time for every key is an extrapolation from this rate, on one device.",
  ];
  return (
    <div className="stack">
      <h3>{found ? `${which} was found` : "No key in the window fits"}</h3>
      <Facts
        of={{
          "Keys tried": result.keys_tried.toLocaleString("en"),
          "Keys a second": rate && formatFigure(rate),
          Time: result.seconds && formatSeconds(result.seconds),
          "Every key would take": everything && years(everything),
          Engine: result.engine,
          Device: result.device.model,
        }}
      />
      <Output
        job={job}
        notes={notes.filter((note) => typeof note === "string")}
        fileName={found ? "found.key" : null}
      />
    </div>
  );
}
