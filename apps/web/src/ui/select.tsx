"use client";

import clsx from "clsx";
import { Check, ChevronDown } from "lucide-react";
import { Select as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import { BUTTON } from "./button.tsx";
import { FLOATING, MENU_ITEM, UNDER_BUTTON } from "./card.tsx";

interface Option {
  /** Undefined for the choice that means "any". */
  value: string | undefined;
  label: ReactNode;
}

export interface SelectProps {
  label: string;
  value: string | undefined;
  options: readonly Option[];
  onChange(value: string | undefined): void;
}

// Radix reserves the empty string, and any other word could be the name of someone's tool.
const keyOf = (value: string | undefined) => `=${value ?? ""}`;

export function Select({ label, value, options, onChange }: SelectProps) {
  return (
    <Primitive.Root
      value={keyOf(value)}
      onValueChange={(key) => onChange(key.slice(1) || undefined)}
    >
      <Primitive.Trigger aria-label={label} className={clsx(BUTTON, "min-w-0 max-w-64")}>
        <span className="truncate">
          <Primitive.Value>
            {options.find((option) => option.value === value)?.label ?? value}
          </Primitive.Value>
        </span>
        <ChevronDown className="text-muted" />
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          position="popper"
          {...UNDER_BUTTON}
          className={clsx(FLOATING, "max-h-80 min-w-44 max-w-[min(24rem,90vw)] p-1")}
        >
          <Primitive.Viewport>
            {options.map((option) => (
              <Primitive.Item
                key={keyOf(option.value)}
                value={keyOf(option.value)}
                className={clsx(MENU_ITEM, "justify-between")}
              >
                <span className="truncate">
                  <Primitive.ItemText>{option.label}</Primitive.ItemText>
                </span>
                <Primitive.ItemIndicator>
                  <Check />
                </Primitive.ItemIndicator>
              </Primitive.Item>
            ))}
          </Primitive.Viewport>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
