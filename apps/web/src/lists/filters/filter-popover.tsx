import clsx from "clsx";
import { Command } from "cmdk";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { FLOATING, UNDER_BUTTON } from "../../ui/card.tsx";
import { type EditorProps, FacetEditor } from "./facet-editor.tsx";
import { type Facet, facetGroups, type ListNoun } from "./facets.ts";
import { Menu, MenuItem } from "./menu.tsx";

export interface FilterPopoverProps extends Omit<EditorProps, "facet"> {
  noun: ListNoun;
  /** Without one, it first asks what to filter by. */
  facet?: Facet;
  /** The button that opens it. */
  children: ReactNode;
}

export function FilterPopover({
  noun,
  facet: fixed,
  onChange,
  children,
  ...editor
}: FilterPopoverProps) {
  const [open, setOpen] = useState<{ facet?: Facet }>();
  const facet = open?.facet;
  return (
    <Popover.Root
      open={open !== undefined}
      onOpenChange={(isOpen) => setOpen(isOpen ? { facet: fixed } : undefined)}
    >
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={facet?.label ?? "Filters"}
          align="start"
          {...UNDER_BUTTON}
          className={clsx(
            FLOATING,
            "outline-none",
            facet?.key === "errorGroup" ? "w-[min(32rem,92vw)]" : "w-64",
          )}
        >
          {facet ? (
            <FacetEditor
              {...editor}
              facet={facet}
              onChange={(change) => {
                setOpen(undefined);
                onChange(change);
              }}
            />
          ) : (
            <FacetMenu noun={noun} onChoose={(facet) => setOpen({ facet })} />
          )}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function FacetMenu({ noun, onChoose }: { noun: ListNoun; onChoose(facet: Facet): void }) {
  return (
    <Menu label="Filter by" empty="No such filter">
      {Object.entries(facetGroups(noun)).map(([heading, facets]) => (
        <Command.Group
          key={heading}
          value={heading}
          heading={<p className="px-2 py-1.5 text-xs text-muted">{heading}</p>}
        >
          {facets.map((facet) => (
            <MenuItem
              key={facet.key}
              value={facet.key}
              label={facet.label}
              onSelect={() => onChoose(facet)}
            >
              {facet.label}
            </MenuItem>
          ))}
        </Command.Group>
      ))}
    </Menu>
  );
}
