import { Moon, Sun } from "lucide-react";

import { IconButton } from "@/components/IconButton";

import { toggleTheme, useTheme } from "./useTheme";

export function ThemeButton() {
  const { dark } = useTheme();
  const label = `Use the ${dark ? "light" : "dark"} theme`;
  return <IconButton icon={dark ? Sun : Moon} label={label} onClick={toggleTheme} />;
}
