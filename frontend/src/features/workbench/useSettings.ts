import { useState } from "react";

import { placeError } from "@/api/client";
import { capitalise } from "@/format/text";

/** A form's values. `bind` gives a control its name, its value and the server's error for it. */
export function useSettings<T extends object>(initial: T, error: Error | null, shown: string[]) {
  const [settings, setSettings] = useState(initial);
  const errors = placeError(error, shown);
  const bind = <K extends keyof T & string>(field: K) => ({
    name: capitalise(field),
    value: settings[field],
    onChange: (value: T[K]) => setSettings((now) => ({ ...now, [field]: value })),
    error: errors.at(field),
  });
  return { settings, bind, errors };
}
