import type { FilterOptions } from "@belay/store/views";
import type { ReactNode } from "react";
import { CONTROL, SubmitButton } from "../../ui/button.tsx";
import type { Search } from "../../url/href.ts";
import { ChoiceEditor } from "./choice-editor.tsx";
import type { Facet, RangeFacet, TextFacet } from "./facets.ts";

export interface EditorProps<Kind = Facet> {
  facet: Kind & Pick<Facet, "label">;
  search: Search;
  names: FilterOptions;
  /** Takes only the parameters that change. */
  onChange(change: Search): void;
}

export function FacetEditor({ facet, ...props }: EditorProps) {
  if (facet.type === "choice") return <ChoiceEditor facet={facet} {...props} />;
  if (facet.type === "text") return <TextEditor facet={facet} {...props} />;
  return <RangeEditor facet={facet} {...props} />;
}

function TextEditor({ facet, search, onChange }: EditorProps<TextFacet>) {
  return (
    <Form onSubmit={(typed) => onChange({ [facet.key]: typed(facet.key) })}>
      <label className="grid gap-1.5 font-medium">
        {facet.label}
        <input
          ref={focus}
          name={facet.key}
          defaultValue={search[facet.key]}
          maxLength={500}
          autoComplete="off"
          className={`${CONTROL} min-w-0 font-normal`}
        />
      </label>
      <p className="text-xs text-muted">{facet.hint}</p>
    </Form>
  );
}

function RangeEditor({ facet, search, onChange }: EditorProps<RangeFacet>) {
  const { key, maxKey, unit } = facet;
  const scale = unit === "%" ? 100 : 1;
  const times = (factor: number, number = "") =>
    number && `${Number((Number(number) * factor).toPrecision(12))}`;
  const bounds = [
    { name: key, label: "Over" },
    { name: maxKey, label: "Up to" },
  ];
  return (
    <Form
      onSubmit={(typed) =>
        onChange({ [key]: times(1 / scale, typed(key)), [maxKey]: times(1 / scale, typed(maxKey)) })
      }
    >
      <p className="font-medium">{facet.label}</p>
      <div className="grid grid-cols-2 gap-2">
        {bounds.map(({ name, label }) => (
          <label key={name} className="grid gap-1 text-xs text-muted">
            {label} ({unit})
            <input
              ref={name === key ? focus : undefined}
              name={name}
              type="number"
              step="any"
              min={0}
              max={unit === "%" ? 100 : undefined}
              defaultValue={times(scale, search[name])}
              className={`${CONTROL} min-w-0 text-sm text-ink`}
            />
          </label>
        ))}
      </div>
    </Form>
  );
}

interface FormProps {
  onSubmit(typed: (name: string) => string): void;
  children: ReactNode;
}

function Form({ onSubmit, children }: FormProps) {
  return (
    <form
      className="grid gap-2 p-3"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        onSubmit((name) => `${form.get(name)}`.trim());
      }}
    >
      {children}
      <SubmitButton className="mt-1">Apply</SubmitButton>
    </form>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}
