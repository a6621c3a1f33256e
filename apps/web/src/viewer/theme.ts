import { type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import { setCookie } from "./cookies.ts";

export const THEMES = [
  { key: "system", label: "System theme", icon: Monitor },
  { key: "light", label: "Light theme", icon: Sun },
  { key: "dark", label: "Dark theme", icon: Moon },
] as const satisfies { key: string; label: string; icon: LucideIcon }[];

export type Theme = (typeof THEMES)[number]["key"];

export function parseTheme(text: string | undefined): Theme {
  return THEMES.find(({ key }) => key === text)?.key ?? "system";
}

export function applyTheme(theme: Theme): void {
  setCookie("theme", theme);
  document.documentElement.dataset.theme = theme;
}
