import clsx from "clsx";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { MENU_ITEM } from "../ui/card.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { commandsFor, type Place } from "./commands.ts";
import { useNames } from "./use-names.ts";

interface PaletteProps {
  place: Place;
  onOpen(url: string): void;
  onClose(): void;
}

export function Palette({ place, onOpen, onClose }: PaletteProps) {
  const [typed, setTyped] = useState("");
  const names = useNames(place.project);
  return (
    <Dialog label="Command palette" onClose={onClose} className="max-w-xl">
      <Command label="Command or search" shouldFilter={false} vimBindings={false} loop>
        <div className="flex items-center gap-2 border-b px-3.5">
          <Search className="text-muted" />
          <Command.Input
            value={typed}
            onValueChange={setTyped}
            placeholder="Go to a page, agent or tool, search, or paste a trace id"
            className="h-11 min-w-0 grow outline-none placeholder:text-muted"
          />
        </div>
        <Command.List className="max-h-[min(28rem,60dvh)] scroll-py-8 overflow-y-auto p-1.5">
          {commandsFor(typed, place, names).map(({ heading, commands }) => (
            <Command.Group
              // A name that arrives late must still take the selection from a search for it.
              key={heading === "Find" ? String(names === undefined) : heading}
              heading={<p className="px-2 py-1.5 text-xs text-muted">{heading}</p>}
              value={heading}
            >
              {commands.map(({ label, icon: Icon, action }) => (
                <Command.Item
                  key={label}
                  value={`${heading} ${label}`}
                  onSelect={() => {
                    onClose();
                    if (typeof action === "string") onOpen(action);
                    else action();
                  }}
                  className={clsx(MENU_ITEM, "aria-selected:bg-ink/8")}
                >
                  <Icon className="text-muted" />
                  <span className="truncate">{label}</span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
