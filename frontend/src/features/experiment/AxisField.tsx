import { useState } from "react";

import { Chips } from "@/components/Chips";
import { distinct } from "@/format/text";

import type { AxisValue } from "./draft";

const UNITS = "BKMGT";

/** Roughly how large a count or a size is: enough to sort by. The server does the real reading. */
function magnitude(value: AxisValue) {
  const [, number, unit = "B"] = /^([\d.]+)\s*([KMGT])?/i.exec(String(value)) ?? [];
  return Number(number ?? Infinity) * 1024 ** UNITS.indexOf(unit.toUpperCase());
}

interface Props {
  name: string;
  suggested: readonly AxisValue[];
  values?: AxisValue[];
  onChange: (values: AxisValue[]) => void;
  hint: string;
  error?: string;
}

/** A numeric axis: suggested values to tick, and a box for others, separated by commas. */
export function AxisField({ suggested, values = [], ...chips }: Props) {
  const [typed, setTyped] = useState("");
  const sorted = (some: AxisValue[]) => distinct(some).sort((a, b) => magnitude(a) - magnitude(b));

  function add() {
    const words = typed
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean);
    if (words.length)
      chips.onChange(
        sorted([...values, ...words.map((word) => (/^\d+$/.test(word) ? Number(word) : word))]),
      );
    setTyped("");
  }

  return (
    <Chips {...chips} options={sorted([...suggested, ...values])} values={values}>
      <input
        className="input"
        aria-label={`Add to ${chips.name}`}
        placeholder="Other…"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={add}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          add();
        }}
      />
    </Chips>
  );
}
